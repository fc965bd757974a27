#include "platform/terminal.h"

#include <cerrno>
#include <mutex>

#include "platform/windows/api.h"

// A console is driven by its own calls, and not by bytes. So no code page or mode has to be
// changed, which would outlast the program.
namespace peril::platform {
namespace {

std::recursive_mutex standard_error_mutex;

HANDLE handle_of(std::FILE* stream) {
  return GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

CONSOLE_SCREEN_BUFFER_INFO screen_state() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  GetConsoleScreenBufferInfo(handle_of(stderr), &screen);
  return screen;
}

bool write_to_console(HANDLE console, std::wstring_view text) {
  for (DWORD written = 0; !text.empty(); text.remove_prefix(written)) {
    if (!WriteConsoleW(console, text.data(), static_cast<DWORD>(text.size()), &written, nullptr)) {
      errno = EIO;
      return false;
    }
  }
  return true;
}

}  // namespace

Shell users_shell() { return Shell::powershell; }

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool write_text(std::FILE* stream, std::string_view text) {
  std::unique_lock lock(standard_error_mutex, std::defer_lock);
  if (stream == stderr) lock.lock();
  if (is_terminal(stream)) return write_to_console(handle_of(stream), to_wide(text));
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

void write_in_colour(std::string_view text, Colour colour) {
  constexpr WORD kRed = FOREGROUND_INTENSITY | FOREGROUND_RED;
  constexpr WORD kYellow = kRed | FOREGROUND_GREEN;
  constexpr WORD kForeground = kYellow | FOREGROUND_BLUE;
  const std::lock_guard lock(standard_error_mutex);
  const WORD plain = screen_state().wAttributes;
  SetConsoleTextAttribute(
      handle_of(stderr),
      static_cast<WORD>((plain & ~kForeground) | (colour == Colour::red ? kRed : kYellow)));
  write_text(stderr, text);
  SetConsoleTextAttribute(handle_of(stderr), plain);
}

void clear_line() {
  const std::lock_guard lock(standard_error_mutex);
  const CONSOLE_SCREEN_BUFFER_INFO screen = screen_state();
  const COORD start{0, screen.dwCursorPosition.Y};
  DWORD cleared = 0;
  FillConsoleOutputCharacterW(handle_of(stderr), L' ', screen.dwSize.X, start, &cleared);
  SetConsoleCursorPosition(handle_of(stderr), start);
}

void take_standard_error() { standard_error_mutex.lock(); }

}  // namespace peril::platform
