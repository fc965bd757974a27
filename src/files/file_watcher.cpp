#include "files/file_watcher.h"

#include <thread>
#include <utility>

namespace peril {
namespace {

constexpr std::chrono::milliseconds kPollPeriod{50};

}  // namespace

void FileWatcher::add(const Path& path) { stamps_.try_emplace(path, platform::stamp_of(path)); }

bool FileWatcher::update_stamps() {
  bool differs = false;
  for (auto& [path, stamp] : stamps_) {
    const platform::FileStamp now = platform::stamp_of(path);
    differs = std::exchange(stamp, now) != now || differs;
  }
  return differs;
}

bool FileWatcher::has_changed() {
  if (!has_changed_ && Clock::now() >= next_poll_) {
    has_changed_ = update_stamps();
    next_poll_ = Clock::now() + kPollPeriod;
  }
  return has_changed_;
}

void FileWatcher::wait_for_change() {
  while (!has_changed()) std::this_thread::sleep_for(kPollPeriod);
  do {
    std::this_thread::sleep_for(kPollPeriod);
  } while (update_stamps());
  has_changed_ = false;
}

}  // namespace peril
