#include "cli/signals.h"

#include <cstdio>
#include <mutex>

#include "cli/command.h"
#include "core/assert.h"
#include "files/cleanup.h"
#include "platform/process.h"
#include "platform/terminal.h"

namespace peril {
namespace {

std::mutex handler_mutex;
const std::function<std::string()>* handler = nullptr;

std::string run_handler() {
  try {
    return handler ? (*handler)() : "";
  } catch (const std::exception& error) {
    return std::string("; the latest episodes were not kept: ") + error.what();
  }
}

// This never releases its locks.
[[noreturn]] void save_and_exit() {
  const std::lock_guard lock(handler_mutex);
  const std::string kept = run_handler();
  defer_interrupts().release();
  CleanupGuard::run_all();
  // Bypass the console, which would wait for standard output.
  platform::take_standard_error();
  if (platform::is_terminal(stderr)) platform::clear_line();
  platform::write_text(stderr, "interrupted" + kept + '\n');
  platform::exit_at_once(kInterrupted);
}

}  // namespace

void install_signal_handling() { platform::on_interrupt(save_and_exit); }

InterruptHandler::InterruptHandler(std::function<std::string()> save) : save_(std::move(save)) {
  const std::lock_guard lock(handler_mutex);
  PERIL_ASSERT(handler == nullptr);
  handler = &save_;
}

InterruptHandler::~InterruptHandler() {
  const std::lock_guard lock(handler_mutex);
  handler = nullptr;
}

}  // namespace peril
