#include "files/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <system_error>

#include "core/assert.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/cleanup.h"
#include "files/encoding.h"
#include "platform/paths.h"
#include "platform/process.h"

namespace peril {
namespace {

namespace fs = std::filesystem;

std::mutex inputs_mutex;
std::set<Path> inputs;

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

void check_written(const Path& path, std::error_code error) {
  if (platform::means_in_use(error)) throw FileInUse(path);
  if (error)
    throw MachineError(
        fmt::format("{}: cannot be written: {}", path.string(), cause_of(path, error)));
}

void check_read(const Path& path, std::error_code error) {
  if (platform::means_in_use(error)) throw FileInUse(path);
  if (error)
    throw InputError(fmt::format("{}: cannot be read: {}", path.string(), cause_of(path, error)));
}

void create_parent_folders(const Path& file) {
  std::error_code error;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
  check_written(file, error);
}

Path temp_path_for(const Path& target, int writer) {
  return fmt::format("{}.{}.unfinished", target.string(), writer);
}

// Removes the temporary files that killed processes left beside `target`.
void remove_stale_temp_files(const Path& target) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(target.parent_path(), ignored)) {
    const std::string number = entry.path().stem().extension().string();
    int writer = 0;
    if (!number.empty()) std::from_chars(&number[1], number.data() + number.size(), writer);
    if (writer > 0 && entry.path() == temp_path_for(target, writer) &&
        !platform::is_running(writer))
      fs::remove(entry.path(), ignored);
  }
}

}  // namespace

std::string extension_of(const Path& path) { return lowered(path.extension().string()); }

std::string cause_of(const Path& path, std::error_code error) {
  if (platform::means_in_use(error))
    return "another program has this file open, or one in this folder; close it there";
  const std::string fault = platform::fault_in_path(path.string());
  return fault.empty() ? error.message() : fault;
}

FileInUse::FileInUse(const Path& file, std::string_view sequel)
    : MachineError(fmt::format("{}: another program has this file open; close it there{}",
                               file.string(), sequel)),
      file_(file) {}

platform::File open_to_read(const Path& path) {
  std::error_code error;
  platform::File file = platform::open_file(path, platform::Access::read, error);
  check_read(path, error);
  return file;
}

std::string read_raw_file(const Path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  check_read(path, error);
  if (size > limits::kFileBytes) {
    throw InputError(fmt::format("{}: is past the limit of {} MB for a file", path.string(),
                                 limits::kFileBytes >> 20U));
  }
  const platform::File file = open_to_read(path);
  std::string bytes(size, '\0');
  errno = 0;  // A file that has just shrunk sets none.
  if (std::fread(bytes.data(), 1, size, file.get()) != size) check_read(path, last_error());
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
  std::error_code error;
  if (fs::is_fifo(path, error)) hold.unlock();  // Opening a pipe waits for its reader.
  file_ = platform::open_file(
      path, mode == Mode::append ? platform::Access::append : platform::Access::replace, error);
  check_written(path, error);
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

void OutputFile::fail() const { check_written(path_, last_error()); }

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
  if (fs::exists(old_status)) check_written(path, platform::check_writable(path));

  const auto hold = defer_interrupts();
  create_parent_folders(path);
  // Replace the target of a symbolic link, and not the link itself.
  const Path target = platform::real_path(path);
  remove_stale_temp_files(target);
  const Path temp = temp_path_for(target, platform::process_id());
  const CleanupGuard cleanup([&] { fs::remove(temp, error); });
  platform::File file = platform::open_file(temp, platform::Access::replace, error);
  check_written(path, error);
  if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fclose(file.release()) != 0)
    check_written(path, last_error());
  if (fs::exists(old_status)) fs::permissions(temp, old_status.permissions(), error);
  sync_to_disk(temp);
  check_written(path, platform::rename(temp, target));
  sync_to_disk(target.parent_path());
}

void rename_path(const Path& from, const Path& to) {
  const std::error_code error = platform::rename(from, to);
  if (platform::means_in_use(error)) throw FileInUse(platform::is_in_use(to) ? to : from);
  if (error) throw fs::filesystem_error("", from, error);
}

void remove_path(const Path& path) {
  if (const std::error_code error = platform::remove_tree(path))
    throw fs::filesystem_error("", path, error);
}

void sync_to_disk(const Path& path) { check_written(path, platform::sync(path)); }

FolderLock::FolderLock(const Path& folder, Wait wait) {
  std::error_code error;
  fs::create_directories(folder, error);
  check_written(folder, error);
  mutex_ = std::make_unique<platform::FolderMutex>(folder, wait, error);
  check_written(folder, error);
}

}  // namespace peril
