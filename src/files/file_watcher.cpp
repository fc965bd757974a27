#include "files/file_watcher.h"

#include <thread>

namespace peril {
namespace {

constexpr std::chrono::milliseconds kPollPeriod{50};

}  // namespace

FileWatcher::Stamp FileWatcher::stamp_of(const Path& path) {
  std::error_code missing;
  return {std::filesystem::last_write_time(path, missing),
          std::filesystem::file_size(path, missing)};
}

void FileWatcher::add(const Path& path) { stamps_.try_emplace(path, stamp_of(path)); }

bool FileWatcher::update_stamps() {
  bool differs = false;
  for (auto& [path, stamp] : stamps_) {
    const Stamp now = stamp_of(path);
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
