#include "import/ldtk/project.h"

#include <fmt/core.h>

#include "core/text.h"
#include "files/json/json.h"
#include "import/ldtk/level.h"

namespace peril::ldtk {
namespace {

constexpr std::size_t kMaxNamesListed = 40;

Node read_node(const Path& path, FileCache& files) {
  return parse_bulk_json(files.read(path), path.string());
}

class Project {
 public:
  struct Entry {
    std::string name;  // The identifier, or the full name if another world uses it too.
    std::string full_name;
    const Node* node;
  };

  Project(const Path& path, FileCache& files, Warnings& warnings)
      : path_(path), files_(&files), root_(read_node(path, files)) {
    with_error_prefix(path.string(), [&] {
      if (root_.contains("layerInstances")) {
        add_level(root_, "");
        read_project_definitions(warnings);
      } else {
        list_levels();
        definitions_ = Definitions(root_);
      }
    });
  }

  const std::vector<Entry>& entries() const { return entries_; }

  const Entry& entry_named(const std::string& name) const {
    if (name.empty() && entries_.size() == 1) return entries_.front();
    if (name.empty()) fail_ambiguous(entries_);
    std::vector<Entry> matches;
    for (const Entry& entry : entries_) {
      if (name == entry.name || name == entry.full_name || child(*entry.node, "iid") == name)
        return entry;
      if (entry.full_name.ends_with("/" + name)) matches.push_back(entry);
    }
    if (matches.empty())
      throw InputError(path_.string() + ": " + unknown("level", name, names_of(entries_)));
    fail_ambiguous(matches);
  }

  Level read(const Entry& entry, const StoredLevel& stored = {}) const {
    return with_error_prefix(
        fmt::format("{}: level {}", path_.string(), in_quotes(entry.name)), [&] {
          const std::string source = text(*entry.node, "externalRelPath");
          Level level = source.empty() || child(*entry.node, "layerInstances").is_array()
                            ? read_layers(*entry.node, definitions_, stored)
                            : read_external(linked_file(path_.parent_path(), source), stored);
          level.name = entry.name;
          return level;
        });
  }

  LevelSource source_of(const Entry& entry) const {
    if (entry.node == &root_) return {path_};
    const std::string source = text(*entry.node, "externalRelPath");
    if (source.empty() || child(*entry.node, "layerInstances").is_array())
      return {path_, &entry - entries_.data()};
    return {linked_file(path_.parent_path(), source)};
  }

  void add_art(const Entry& entry, Art& art) const {
    const Path folder = FileCache::key_of(path_).parent_path();
    const std::string source = text(*entry.node, "externalRelPath");
    if (entry.node == &root_) return add_level_art(root_, folder.parent_path(), *files_, art);
    if (source.empty() || child(*entry.node, "layerInstances").is_array())
      return add_level_art(*entry.node, folder, *files_, art);
    add_level_art(read_node(linked_file(folder, source), *files_), folder, *files_, art);
  }

 private:
  void add_level(const Node& level, const std::string& world) {
    const std::string name = text(level, "identifier");
    entries_.push_back({name, world.empty() ? name : world + "/" + name, &level});
  }

  void list_levels() {
    if (!root_.contains("levels") && !root_.contains("worlds"))
      throw InputError(R"(not an LDtk project: it has no "levels")");
    for (const Node& level : list(root_, "levels")) add_level(level, "");
    for (const Node& world : list(root_, "worlds")) {
      for (const Node& level : list(world, "levels")) add_level(level, text(world, "identifier"));
    }
    if (entries_.empty()) throw InputError("this project has no level");
    std::map<std::string, int> uses;
    for (const Entry& entry : entries_) ++uses[entry.name];
    for (Entry& entry : entries_) {
      if (uses[entry.name] > 1) entry.name = entry.full_name;
    }
  }

  // A level file does not name its project, but LDtk keeps the levels of game.ldtk in game/.
  void read_project_definitions(Warnings& warnings) {
    for (const char* extension : {".ldtk", ".json"}) {
      const Path project = FileCache::key_of(path_).parent_path().concat(extension);
      std::error_code unreadable;
      if (!std::filesystem::is_regular_file(project, unreadable)) continue;
      const Node node = read_node(project, *files_);
      definitions_ = with_error_prefix(project.string(), [&] { return Definitions(node); });
      return;
    }
    warnings.push_back(path_.string() +
                       ": its project is not beside its folder, so IntGrid values have no names "
                       R"(and tiles no tags; select a value by its number, as in "value=1")");
  }

  Level read_external(const Path& file, const StoredLevel& stored) const {
    const Node node = read_node(file, *files_);
    return with_error_prefix(file.string(),
                             [&] { return read_layers(node, definitions_, stored); });
  }

  [[noreturn]] void fail_ambiguous(const std::vector<Entry>& choices) const {
    std::vector<std::string> names;
    for (const Entry& entry : choices) {
      if (names.size() < kMaxNamesListed) names.push_back(in_quotes(entry.name));
    }
    throw InputError(fmt::format(
        R"({}: say which of {} is meant, with --level or with "level" in a scenario's map: {}{})",
        path_.string(), counted(std::ssize(choices), "level"), joined(names, ", "),
        names.size() < choices.size() ? ", ..." : ""));
  }

  Path path_;
  FileCache* files_;
  Node root_;
  Definitions definitions_;
  std::vector<Entry> entries_;
};

}  // namespace

Level read_level(const Path& path, const LevelOptions& options, FileCache& files,
                 Warnings& warnings) {
  const Project project(path, files, warnings);
  return project.read(project.entry_named(options.name), options.stored);
}

LevelSource source_of(const Path& path, const std::string& name, FileCache& files) {
  Warnings ignored;
  const Project project(path, files, ignored);
  return project.source_of(project.entry_named(name));
}

void add_art(const Path& path, const std::string& name, FileCache& files, Art& art) {
  Warnings ignored;
  const Project project(path, files, ignored);
  project.add_art(project.entry_named(name), art);
}

std::vector<Level> read_levels(const Path& path, FileCache& files, Warnings& warnings) {
  const Project project(path, files, warnings);
  std::vector<Level> levels;
  Warnings errors;
  for (const Project::Entry& entry : project.entries()) {
    try {
      levels.push_back(project.read(entry));
    } catch (const InputError& error) {
      errors.emplace_back(error.what());
    }
  }
  if (levels.empty()) throw InputError(errors.front());
  warnings.insert(warnings.end(), errors.begin(), errors.end());
  return levels;
}

}  // namespace peril::ldtk
