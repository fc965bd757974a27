#include "io/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/error.h"
#include "core/limits.h"

namespace peril {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

std::string read_file(const Path& path) {
  const auto refuse = [&](std::string_view cause) {
    return InputError(fmt::format("{}: {}", path.string(), cause));
  };
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw refuse("cannot be read: " + error.message());
  if (size > limits::kFileBytes) {
    throw refuse(fmt::format("is past the limit of {} MB for a file", limits::kFileBytes >> 20U));
  }
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size)))
    throw refuse("cannot be read: " + last_error());
  return bytes;
}

std::string folder_name(const Path& folder) {
  return FileLog::key_of(folder / "").parent_path().filename().string();
}

const std::string& FileLog::read(const Path& path) {
  const Path key = key_of(path);
  if (const auto known = files_.find(key); known != files_.end()) return known->second;
  return files_.emplace(key, read_file(path)).first->second;
}

Path FileLog::key_of(const Path& path) { return fs::absolute(path).lexically_normal(); }

OutputFile::OutputFile(const Path& path) : path_(path) {
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
  file_.reset(std::fopen(path.c_str(), "wb"));
  if (!file_) fail();
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::close() {
  if (std::fclose(file_.release()) != 0) fail();
}

void OutputFile::fail() const {
  throw MachineError(fmt::format("{}: cannot be written: {}", path_.string(), last_error()));
}

void write_file(const Path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.close();
}

void replace_file(const Path& path, std::string_view bytes) {
  const Path target = fs::weakly_canonical(path);  // A link stays a link.
  const Path draft = fmt::format("{}.{}.unfinished", target.string(), getpid());
  try {
    write_file(draft, bytes);
    fs::rename(draft, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

}  // namespace peril
