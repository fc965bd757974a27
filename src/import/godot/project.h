#pragma once

#include <optional>

#include "import/godot/document.h"
#include "import/godot/script.h"

namespace peril::godot {

// What a property such as ExtResource("3") refers to.
struct Resource {
  std::string type;
  const Section* section = nullptr;  // This is null for a file that is not a text resource.
  Path file;                         // This is empty for a resource that is part of another file.
  std::int64_t format = 0;           // This is that of the file that holds it.

  // A resource that was not read has no properties.
  const PropertyMap& properties() const;
  const Variant& operator[](std::string_view name) const { return properties()[name]; }
};

// The folder that `res://` stands for, with the files that were read from it. Whatever decides how
// a level is read goes through the FileCache, so that a run's copy of it is read the same.
class Project {
 public:
  // `inside` is a file or a folder of the project. With no project.godot above it, its own folder
  // is the project. No folder above `top`, if that is given, is looked at.
  Project(const Path& inside, FileCache& files, const Path& top = {});

  const Path& root() const { return root_; }
  bool has_settings() const { return settings_ != nullptr; }
  FileCache& files() const { return *files_; }

  // Returns the lines under a heading of project.godot.
  const PropertyMap& settings(std::string_view section) const;
  // Takes a name such as "physics/2d/default_gravity".
  const Variant& setting(std::string_view name) const;

  // Takes "res://...", "uid://..." or a path from the folder of the file `from`. The file need not
  // exist. An unknown uid gives an empty path.
  Path resolve(const std::string& reference, const Path& from);
  // Returns the file that ExtResource(...) names, or an empty path for any other value.
  Path file_of(const Variant& reference);
  // Returns a file's path as Godot shows it.
  std::string res_path(const Path& file) const;

  // Throws InputError if the file is missing, binary or malformed.
  const Document& document(const Path& file);
  // Throws InputError if the file of a text resource is malformed.
  Resource resource(const Variant& reference);
  // This is for a resource that walls depend on, so it also throws if that is missing or binary.
  Resource required(const Variant& reference);

  // Returns a script and then those that it extends. A missing script is left out.
  const std::vector<const Script*>& scripts(const Variant& reference);
  const std::vector<const Script*>& scripts_in(const Path& file);
  // Returns the scripts that a global name stands for: an autoload, or a `class_name`.
  const std::vector<const Script*>& scripts_named(const std::string& name);

  // Lists the files that Godot's editor would, in order.
  const std::vector<Path>& listing();

 private:
  Path file_with_uid(const std::string& uid);
  Path file_of_class(const std::string& name);
  std::vector<const Script*> with_bases(Script script);

  FileCache* files_;
  Path root_;
  const Document* settings_ = nullptr;
  std::map<Path, std::unique_ptr<const Document>> documents_;
  std::map<const Section*, Path> external_files_;
  std::deque<Script> scripts_;
  std::map<Path, std::vector<const Script*>> script_files_;
  std::map<const Section*, std::vector<const Script*>> built_in_scripts_;
  int script_depth_ = 0;
  std::optional<std::vector<Path>> listing_;
  std::optional<std::map<std::string, Path>> uids_;
  std::optional<std::map<std::string, Path>> classes_;
};

// Whether the path names a regular file. One that cannot be examined does not.
bool is_file(const Path& path);

// Returns the first bytes of a file, without making it an input of the run.
std::string head_of(const Path& file, std::size_t bytes);

}  // namespace peril::godot
