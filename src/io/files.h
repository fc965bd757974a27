#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace peril {

using Path = std::filesystem::path;

// The whole file. Throws InputError, naming it, if it is missing, unreadable or past the size
// limit.
std::string read_file(const Path& path);

// Its last part, however the path to it is spelled.
std::string folder_name(const Path& folder);

// Remembers each file that it reads, so that a run can keep copies of exactly what it played.
class FileLog {
 public:
  const std::string& read(const Path& path);
  // By absolute path.
  const std::map<Path, std::string>& files() const { return files_; }

  static Path key_of(const Path& path);

 private:
  std::map<Path, std::string> files_;
};

// A file being written. Every failure is a MachineError that names it.
class OutputFile {
 public:
  enum class Mode : bool { replace, append };

  // Makes the folders on the way.
  explicit OutputFile(const Path& path, Mode mode = Mode::replace);
  void write(std::string_view bytes);
  // Hands all that was written to the system, where it outlives the program.
  void flush();
  // Without this call, a late failure would go unseen.
  void close();

 private:
  [[noreturn]] void fail() const;

  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  Path path_;
  std::unique_ptr<std::FILE, Closer> file_;
};

void write_file(const Path& path, std::string_view bytes);
// The same, but whatever goes wrong, the file is either as it was or whole. A device or a pipe is
// just written to.
void replace_file(const Path& path, std::string_view bytes);
// The same with what `revise` gives, which may read the file: others that revise it wait their
// turn.
void revise_file(const Path& path, const std::function<std::string()>& revise);

}  // namespace peril
