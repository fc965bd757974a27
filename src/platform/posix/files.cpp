#include "platform/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace peril::platform {
namespace {

std::error_code error_unless(bool is_done) {
  return is_done ? std::error_code() : std::error_code(errno, std::generic_category());
}

}  // namespace

class Descriptor {
 public:
  Descriptor(const Path& path, int flags) : number_(open(path.c_str(), flags | O_CLOEXEC)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (is_open()) close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

File open_file(const Path& path, Access access, std::error_code& error) {
  const char* write_mode = access == Access::append ? "ab" : "wb";
  File file(std::fopen(path.c_str(), access == Access::read ? "rb" : write_mode));
  error = error_unless(file != nullptr);
  return file;
}

std::error_code rename(const Path& from, const Path& to) {
  return error_unless(std::rename(from.c_str(), to.c_str()) == 0);
}

std::error_code remove_tree(const Path& path) {
  std::error_code error;
  std::filesystem::remove_all(path, error);
  return error;
}

std::error_code sync(const Path& path) {
  const Descriptor file(path, O_RDONLY);
  // Some file systems cannot sync a folder, and say so with EINVAL.
  return error_unless(file.is_open() && (fsync(file.number()) == 0 || errno == EINVAL));
}

std::error_code check_writable(const Path& path) {
  return error_unless(access(path.c_str(), W_OK) == 0);
}

// An open file can always be moved or replaced.
bool is_in_use(const Path& /*path*/) { return false; }
bool means_in_use(std::error_code /*error*/) { return false; }

FileStamp stamp_of(const Path& path) {
  std::error_code missing;
  const auto time = std::filesystem::last_write_time(path, missing).time_since_epoch();
  return {static_cast<std::int64_t>(time.count()), std::filesystem::file_size(path, missing)};
}

struct FolderMutex::Handle : Descriptor {
  using Descriptor::Descriptor;
};

FolderMutex::FolderMutex(const Path& folder, Wait wait, std::error_code& error)
    : handle_(std::make_unique<Handle>(folder, O_RDONLY | O_DIRECTORY)) {
  error = error_unless(handle_->is_open());
  // Any error but EWOULDBLOCK means that the file system has no locks.
  is_held_by_another_ =
      !error && flock(handle_->number(), wait == Wait::yes ? LOCK_EX : LOCK_EX | LOCK_NB) != 0 &&
      errno == EWOULDBLOCK;
}

FolderMutex::~FolderMutex() = default;

}  // namespace peril::platform
