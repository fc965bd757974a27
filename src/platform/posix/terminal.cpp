#include "platform/terminal.h"

#include <unistd.h>

#include <cstdlib>
#include <string>

namespace peril::platform {

Shell users_shell() { return Shell::posix; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool write_text(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

void write_in_colour(std::string_view text, Colour colour) {
  const char* kind = std::getenv("TERM");
  const bool has_colours = kind && std::string_view(kind) != "dumb";
  const std::string bold = colour == Colour::red ? "\x1b[1;31m" : "\x1b[1;33m";
  write_text(stderr, has_colours ? bold + std::string(text) + "\x1b[m" : std::string(text));
}

void clear_line() { write_text(stderr, "\r\x1b[K"); }

void take_standard_error() { flockfile(stderr); }

}  // namespace peril::platform
