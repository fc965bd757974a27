#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

namespace peril {

// Its narrow strings are UTF-8 on every system.
using Path = std::filesystem::path;

}  // namespace peril

// What std::filesystem lacks, or does badly on some system. On Windows a call waits briefly for a
// file that another program holds, since editors and virus scanners soon let go.
namespace peril::platform {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

enum class Access : std::uint8_t { read, replace, append };

// The file is binary, and other programs may still save over it. It is null after an error.
File open_file(const Path& path, Access access, std::error_code& error);
// Moves a file or a folder, and atomically replaces any file at `to`.
std::error_code rename(const Path& from, const Path& to);
// Removes a file, or a folder with all that it holds. It follows no link, and a missing path is no
// error.
std::error_code remove_tree(const Path& path);
// Waits until the file's bytes, or the folder's entries, would survive a power cut.
std::error_code sync(const Path& path);
// Why an existing file may not be written, if it may not.
std::error_code check_writable(const Path& path);

// Whether another program has the file open, and so keeps it from being moved or replaced.
bool is_in_use(const Path& path);
// Whether that was the cause of an error.
bool means_in_use(std::error_code error);

// A stamp changes when its file is saved, even twice in one second.
struct FileStamp {
  std::int64_t time = 0;  // in the system's own unit
  std::uintmax_t bytes = 0;

  bool operator==(const FileStamp&) const = default;
};

// All missing files have the same stamp.
FileStamp stamp_of(const Path& path);

// Keeps other peril processes from a folder, until it is destroyed or its process dies.
class FolderMutex {
 public:
  enum class Wait : bool { no, yes };

  FolderMutex(const Path& folder, Wait wait, std::error_code& error);
  FolderMutex(const FolderMutex&) = delete;
  FolderMutex& operator=(const FolderMutex&) = delete;
  ~FolderMutex();

  bool is_held_by_another() const { return is_held_by_another_; }

 private:
  struct Handle;

  std::unique_ptr<Handle> handle_;
  bool is_held_by_another_ = false;
};

}  // namespace peril::platform
