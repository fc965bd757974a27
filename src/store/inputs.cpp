#include "store/inputs.h"

#include "core/assert.h"
#include "core/text.h"
#include "files/encoding.h"
#include "files/json/json.h"
#include "files/json/settings.h"

namespace peril {
namespace {

// A drive becomes a folder like any other, so that files on two drives have a folder in common.
Path under_one_root(const Path& file) {
  std::string drive = lowered(file.root_name().string());
  std::erase(drive, ':');
  return Path("/") / drive / file.relative_path();
}

// The deepest folder that holds all the files. Copying from it keeps their relative paths valid.
Path common_folder(const FileCache& log) {
  PERIL_ASSERT(!log.files().empty());
  Path folder = under_one_root(log.files().begin()->first).parent_path();
  for (const auto& entry : log.files()) {
    while (*under_one_root(entry.first).lexically_relative(folder).begin() == "..")
      folder = folder.parent_path();
  }
  return folder;
}

std::string encoded_as(const Path& original, const std::string& text) {
  const std::string bytes = read_raw_file(original);
  return is_utf16(bytes) ? to_utf16(text, bytes) : text;
}

// Returns the copy of the level's file that differs from the `originals`, if one does.
Path write_scenario(const LoadedScenario& loaded, const FileCache& originals, const Path& folder) {
  Value scenario = Value::object({{"format", kFormat}});
  for (const Member& member : loaded.document.members()) scenario.set(member.name, member.value);
  scenario.erase("$schema");
  Path edited;
  if (!loaded.level_files.files().empty()) {
    FileCache files = loaded.level_files;
    art_of(loaded, files);
    const Path root = common_folder(files);
    const auto copy_of = [&](const Path& file) {
      return "level" / under_one_root(FileCache::key_of(file)).lexically_relative(root);
    };
    for (const auto& [file, bytes] : files.files()) {
      const auto original = originals.files().find(file);
      const bool is_edited = original != originals.files().end() && original->second != bytes;
      if (is_edited) edited = copy_of(file);
      write_file(folder / copy_of(file),
                 is_edited ? encoded_as(file, bytes) : stored_level_bytes(bytes));
    }
    scenario.find("map")->set("file",
                              copy_of(resolve_path(scenario["map"]["file"])).generic_string());
  }
  write_file(folder / "scenario.json", pretty_json(scenario));
  return edited;
}

}  // namespace

Art art_of(const LoadedScenario& loaded, FileCache& files) {
  const Value& map = loaded.document["map"];
  if (map["file"].is_null()) return {};
  return read_art(resolve_path(map["file"]), map["level"].is_null() ? "" : map["level"].text(),
                  files);
}

Art art_of(const LoadedScenario& loaded) {
  FileCache files = loaded.level_files;
  return art_of(loaded, files);
}

// The text is edited in place and not parsed, so that all else stays as the editor saved it.
std::string stored_level_bytes(std::string bytes) {
  struct Syntax {
    std::string_view settings, start, end, replacement;
  };
  for (const auto& [settings, start, end, replacement] :
       {Syntax{"<editorsettings", "<export ", ">", "<export/>"},
        Syntax{R"("editorsettings")", R"("export")", "}", R"("export": {})"}}) {
    const std::size_t first = bytes.find(start, bytes.find(settings));
    bool is_quoted = false;
    for (std::size_t at = first; at < bytes.size(); ++at) {
      if (bytes[at] == '"' && bytes[at - 1] != '\\') is_quoted = !is_quoted;
      if (is_quoted || bytes[at] != end.front()) continue;
      if (end == ">" && bytes[at - 1] != '/')
        return bytes.replace(first, at + 1 - first, "<export>");
      return bytes.replace(first, at + 1 - first, replacement);
    }
  }
  return bytes;
}

void write_inputs(const LoadedScenario& loaded, const Path& folder) {
  write_scenario(loaded, loaded.level_files, folder);
  if (!loaded.heat_file.empty()) write_file(folder / "heat.json", loaded.heat_file);
}

EditedFiles write_edited(const LoadedScenario& original, const LoadedScenario& edited,
                         const Path& folder, const Path& name) {
  const Path level = write_scenario(edited, original.level_files, folder / name);
  return {name / "scenario.json", level.empty() ? level : name / level};
}

}  // namespace peril
