#include "files/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <fstream>
#include <system_error>

#include "core/assert.h"
#include "core/error.h"
#include "core/limits.h"
#include "files/cleanup.h"
#include "files/encoding.h"

namespace peril {
namespace {

namespace fs = std::filesystem;

std::mutex inputs_mutex;
std::set<Path> inputs;

std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void fail_to_write(const Path& path, const std::string& cause) {
  throw MachineError(fmt::format("{}: cannot be written: {}", path.string(), cause));
}

void create_parent_folders(const Path& file) {
  std::error_code error;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
  if (error) fail_to_write(file, error.message());
}

Path temp_path_for(const Path& target, pid_t writer) {
  return fmt::format("{}.{}.unfinished", target.string(), writer);
}

// Removes the temporary files that killed processes left beside `target`.
void remove_stale_temp_files(const Path& target) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(target.parent_path(), ignored)) {
    const std::string number = entry.path().stem().extension().string();
    pid_t writer = 0;
    if (!number.empty()) std::from_chars(&number[1], number.data() + number.size(), writer);
    if (writer > 0 && entry.path() == temp_path_for(target, writer) && kill(writer, 0) != 0 &&
        errno == ESRCH)
      fs::remove(entry.path(), ignored);
  }
}

}  // namespace

std::string read_raw_file(const Path& path) {
  const auto input_error = [&](std::string_view cause) {
    return InputError(fmt::format("{}: {}", path.string(), cause));
  };
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw input_error("cannot be read: " + error.message());
  if (size > limits::kFileBytes) {
    throw input_error(
        fmt::format("is past the limit of {} MB for a file", limits::kFileBytes >> 20U));
  }
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size)))
    throw input_error("cannot be read: " + last_error());
  return bytes;
}

std::string read_file(const Path& path) {
  record_input(path);  // A watch waits for a missing file too.
  std::string bytes = read_raw_file(path);
  if (!is_utf16(bytes)) return bytes;
  return with_error_prefix(path.string(), [&] { return consume_utf16(bytes, /*is_last=*/true); });
}

void record_input(const Path& path) {
  const std::lock_guard lock(inputs_mutex);
  inputs.insert(path);
}

std::set<Path> inputs_read() {
  const std::lock_guard lock(inputs_mutex);
  return inputs;
}

bool is_input(const Path& path) {
  std::error_code missing;
  return std::ranges::any_of(
      inputs_read(), [&](const Path& input) { return fs::equivalent(input, path, missing); });
}

std::string folder_name(const Path& folder) {
  return FileCache::key_of(folder / "").parent_path().filename().string();
}

const std::string& FileCache::read(const Path& path) {
  const Path key = key_of(path);
  if (const auto known = files_.find(key); known != files_.end()) return known->second;
  return files_.emplace(key, read_file(path)).first->second;
}

// The "." makes an empty path mean the working folder. absolute() alone would throw.
Path FileCache::key_of(const Path& path) { return fs::absolute("." / path).lexically_normal(); }

OutputFile::OutputFile(const Path& path, Mode mode) : path_(path) {
  auto hold = defer_interrupts();
  create_parent_folders(path);
  std::error_code missing;
  if (fs::is_fifo(path, missing)) hold.unlock();  // Opening a pipe waits for its reader.
  file_.reset(std::fopen(path.c_str(), mode == Mode::append ? "ab" : "wb"));
  if (!file_) fail();
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::flush() {
  PERIL_ASSERT(file_ != nullptr);
  if (std::fflush(file_.get()) != 0) fail();
}

void OutputFile::close() {
  PERIL_ASSERT(file_ != nullptr);
  if (std::fclose(file_.release()) != 0) fail();
}

void OutputFile::fail() const { fail_to_write(path_, last_error()); }

void write_file(const Path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.close();
}

void replace_file(const Path& path, std::string_view bytes) {
  std::error_code error;
  const fs::file_status old_status = fs::status(path, error);
  if (fs::exists(old_status) && !fs::is_regular_file(old_status)) return write_file(path, bytes);
  // A rename would bypass the file's own permissions.
  if (fs::exists(old_status) && access(path.c_str(), W_OK) != 0) fail_to_write(path, last_error());

  const auto hold = defer_interrupts();
  create_parent_folders(path);
  // Replace the target of a symbolic link, and not the link itself.
  const Path target = fs::weakly_canonical(fs::absolute(path));
  remove_stale_temp_files(target);
  const Path temp = temp_path_for(target, getpid());
  const CleanupGuard cleanup([&] { fs::remove(temp, error); });
  std::ofstream file(temp, std::ios::binary);
  if (file << bytes) file.close();
  if (!file) fail_to_write(path, last_error());
  if (fs::exists(old_status)) fs::permissions(temp, old_status.permissions(), error);
  sync_to_disk(temp);
  fs::rename(temp, target, error);
  if (error) fail_to_write(path, error.message());
  sync_to_disk(target.parent_path());
}

void sync_to_disk(const Path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  // Some file systems cannot sync a folder, and say so with EINVAL.
  const bool is_synced = descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL);
  const std::string cause = last_error();
  if (descriptor >= 0) close(descriptor);
  if (!is_synced) fail_to_write(path, cause);
}

FolderLock::FolderLock(const Path& folder, Wait wait) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail_to_write(folder, error.message());
  descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor_ < 0) fail_to_write(folder, last_error());
  // Any error but EWOULDBLOCK means that the file system has no locks.
  is_held_by_another_ = flock(descriptor_, wait == Wait::yes ? LOCK_EX : LOCK_EX | LOCK_NB) != 0 &&
                        errno == EWOULDBLOCK;
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace peril
