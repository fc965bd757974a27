#include "cli/progress.h"

#include <fmt/core.h>

#include <cmath>

#include "cli/console.h"
#include "core/text.h"
#include "platform/terminal.h"

namespace peril {
namespace {

constexpr std::int64_t kBarCells = 24;
constexpr double kSecondsBetweenRedraws = 0.1;

}  // namespace

Progress::Progress(std::int64_t total)
    : total_(total), visible_(platform::is_terminal(stderr) && !console::is_quiet()) {}

void Progress::clear() const {
  if (last_shown_ > 0) platform::clear_line();
}

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Progress::show(std::int64_t done) {
  if (!visible_ || seconds() - last_shown_ < kSecondsBetweenRedraws) return;
  last_shown_ = seconds();
  platform::clear_line();
  platform::write_text(stderr, line(done, last_shown_));
}

std::string Progress::line(std::int64_t done, double seconds) const {
  if (total_ == kUnknown) return fmt::format("{} episodes in {:.0f} s", grouped(done), seconds);
  const auto left = std::llround(
      std::ceil(seconds * static_cast<double>(total_ - done) / static_cast<double>(done)));
  return fmt::format("[{:-<{}}] {} of {} episodes, {}:{:02} left",
                     std::string(done * kBarCells / total_, '#'), kBarCells, grouped(done),
                     grouped(total_), left / 60, left % 60);
}

}  // namespace peril
