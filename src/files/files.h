#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "core/error.h"
#include "platform/files.h"

namespace peril {

// Returns the extension with its dot, in lower case.
std::string extension_of(const Path& path);

// Words an error. The system calls a path that it cannot use missing, so this names the real fault.
std::string cause_of(const Path& path, std::error_code error);

// Another program has the file open, as a spreadsheet does on Windows. The same step may work
// later.
class FileInUse : public MachineError {
 public:
  explicit FileInUse(const Path& file, std::string_view sequel = {});

  const Path& file() const { return file_; }

 private:
  Path file_;
};

// Throws InputError, naming the file, if it is missing or unreadable, or else FileInUse.
platform::File open_to_read(const Path& path);

// Reads an input file, converting UTF-16 to UTF-8. Throws InputError, naming the file, if it is
// missing, unreadable or past the size limit.
std::string read_file(const Path& path);
// Reads a file without converting it or recording it as an input, so it may then be replaced.
std::string read_raw_file(const Path& path);

// Records a file as an input, as read_file() does. The program never replaces an input, and keeps
// the paths of inputs out of what it stores.
void record_input(const Path& path);
// The paths are spelled as they were given.
std::set<Path> inputs_read();
bool is_input(const Path& path);

// The last component of the folder's absolute path, so "." and "a/.." have names too.
std::string folder_name(const Path& folder);

// Keeps each file that it reads, so that a run can store copies of exactly what it played.
class FileCache {
 public:
  const std::string& read(const Path& path);
  // From now on read() gives these bytes. The file itself is not touched.
  void replace(const Path& path, std::string bytes) { files_[key_of(path)] = std::move(bytes); }
  // The keys are absolute paths.
  const std::map<Path, std::string>& files() const { return files_; }

  static Path key_of(const Path& path);

 private:
  std::map<Path, std::string> files_;
};

// A file being written. Every failure is a MachineError that names it.
class OutputFile {
 public:
  enum class Mode : bool { replace, append };

  // Creates any missing parent folders.
  explicit OutputFile(const Path& path, Mode mode = Mode::replace);
  void write(std::string_view bytes);
  // Hands the buffered bytes to the operating system, so that they survive a crash.
  void flush();
  // Reports a late write failure, which the destructor would ignore.
  void close();

 private:
  void fail() const;

  Path path_;
  platform::File file_;
};

void write_file(const Path& path, std::string_view bytes);
// Writes a file atomically: after any failure it is either unchanged or complete. A device or a
// pipe is written directly. For a file whose name the user chose, use save_file() instead.
void replace_file(const Path& path, std::string_view bytes);

// Moves a file or a folder, and atomically replaces any file at `to`.
void rename_path(const Path& from, const Path& to);
// Removes a file, or a folder with all that it holds, if it exists.
void remove_path(const Path& path);

// Waits until the file's bytes, or the folder's entries, would survive a power cut.
void sync_to_disk(const Path& path);

// Keeps other peril processes from writing to a folder, where the file system has locks.
class FolderLock {
 public:
  using Wait = platform::FolderMutex::Wait;

  // Creates the folder if it is missing.
  FolderLock(const Path& folder, Wait wait);

  bool is_held_by_another() const { return mutex_->is_held_by_another(); }

 private:
  std::unique_ptr<platform::FolderMutex> mutex_;
};

}  // namespace peril
