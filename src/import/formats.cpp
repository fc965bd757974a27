#include "import/formats.h"

#include <fmt/core.h>

#include "core/text.h"
#include "files/json/json.h"
#include "import/godot/editor.h"
#include "import/godot/godot.h"
#include "import/ldtk/editor.h"
#include "import/ldtk/project.h"
#include "import/moving_ai.h"
#include "import/node.h"
#include "import/text_editor.h"
#include "import/text_level.h"
#include "import/tiled/editor.h"
#include "import/tiled/node.h"
#include "import/tiled/tiled.h"

namespace peril {
namespace {

// Each list in a row is separated by spaces.
struct LevelFormat {
  std::string_view name;
  std::string_view extensions;
  std::string_view rare_extensions;  // These are read too, but messages do not list them.
  // Of the formats with one extension, the last whose signature is in the file's text reads it, or
  // else the first.
  std::string_view signature;
  // Scenarios are .json files too, so a .json level must also have one of these top-level keys.
  std::string_view root_keys;
  Level (*read)(const Path&, const LevelOptions&, FileCache&, Warnings&);
  std::unique_ptr<LevelEditor> (*edit)(const Path&, const LevelOptions&, FileCache&);
  // This is null for a format whose files hold one level each.
  std::vector<Level> (*read_all)(const Path&, FileCache&, Warnings&) = nullptr;
  void (*add_art)(const Path&, const std::string& level, FileCache&, Art&) = nullptr;
};

constexpr auto kLevelFormats = std::to_array<LevelFormat>({
    {.name = "Tiled",
     .extensions = ".tmx .tmj .json",
     .rare_extensions = ".xml",
     .signature = R"("layers")",
     .root_keys = "orientation",
     .read = [](auto& path, auto& options, auto& files,
                auto&) { return tiled::read_map(path, files, options.stored); },
     .edit =
         [](auto& path, auto&, auto& files) {
           return tiled::is_json_file(path) ? tiled::json_editor(path, files)
                                            : tiled::xml_editor(path, files);
         },
     .add_art = [](auto& path, auto&, auto& files, Art& art) { tiled::add_art(path, files, art); }},
    {.name = "LDtk",
     .extensions = ".ldtk .ldtkl",
     .rare_extensions = ".json",
     .signature = R"("layerInstances")",
     .root_keys = "levels worlds layerInstances",
     .read = ldtk::read_level,
     .edit = [](auto& path, auto& options,
                auto& files) { return ldtk::editor(path, options.name, files); },
     .read_all = ldtk::read_levels,
     .add_art = ldtk::add_art},
    {.name = "Godot",
     .extensions = ".tscn",
     .rare_extensions = ".scn .escn .godot",
     .read = godot::read_level,
     .edit = [](auto& path, auto& options,
                auto& files) { return godot::editor(path, options.tile_size, files); },
     .add_art = [](auto& path, auto&, auto& files, Art& art) { godot::add_art(path, files, art); }},
    {.name = "text",
     .extensions = ".txt",
     .read = read_text_file,
     .edit =
         [](auto& path, auto& options, auto& files) {
           return text_editor(path, files, with_built_in_signs(options.legend), options.tile_size);
         }},
    {.name = "Moving AI",
     .extensions = ".map",
     .read = moving_ai::read_map_file,
     .edit = moving_ai::editor},
});

bool has_extension(const LevelFormat& format, const Path& path) {
  const auto is_in = [extension = extension_of(path)](std::string_view extensions) {
    return !extension.empty() && std::ranges::count(split(extensions, ' '), extension) > 0;
  };
  return is_in(format.extensions) || is_in(format.rare_extensions);
}

bool has_signature(const LevelFormat& format, std::string_view text) {
  return !format.signature.empty() && text.find(format.signature) != std::string_view::npos;
}

const LevelFormat* find_format(const Path& path, FileCache& files) {
  const LevelFormat* found = nullptr;
  for (const LevelFormat& format : kLevelFormats) {
    if (has_extension(format, path) && (!found || has_signature(format, files.read(path))))
      found = &format;
  }
  return found;
}

const LevelFormat& require_format(const Path& path, FileCache& files) {
  if (const LevelFormat* format = find_format(path, files)) return *format;
  std::string known;
  for (const LevelFormat& format : kLevelFormats) {
    if (!known.empty()) known += &format == &kLevelFormats.back() ? " or " : ", ";
    const std::vector<std::string_view> extensions = split(format.extensions, ' ');
    known +=
        fmt::format("{} ({})", format.name, joined({extensions.begin(), extensions.end()}, ", "));
  }
  throw InputError(path.string() + ": not a kind of level that peril reads: " + known);
}

bool has_root_key(const LevelFormat& format, std::string_view json) {
  try {
    const Node root = parse_bulk_json(json, "");
    return std::ranges::any_of(split(format.root_keys, ' '),
                               [&](std::string_view key) { return root.contains(key); });
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Level read_level(const Path& path, const LevelOptions& options, FileCache& files,
                 Warnings& warnings) {
  const LevelFormat& format = require_format(path, files);
  Level level = format.read(path, options, files, warnings);
  if (!format.read_all && !options.name.empty()) {
    throw InputError(fmt::format(
        "{}: the level {} is asked for, but this file is one level; only LDtk projects name theirs",
        path.string(), in_quotes(options.name)));
  }
  return level;
}

std::unique_ptr<LevelEditor> level_editor(const Path& path, const LevelOptions& options,
                                          FileCache& files) {
  return require_format(path, files).edit(path, options, files);
}

std::vector<Level> read_levels(const Path& path, Point tile_size, FileCache& files,
                               Warnings& warnings) {
  const LevelFormat& format = require_format(path, files);
  if (format.read_all) return format.read_all(path, files, warnings);
  return {format.read(path, {tile_size}, files, warnings)};
}

Art read_art(const Path& level, const std::string& name, FileCache& files) {
  Art art;
  try {
    const LevelFormat* format = find_format(level, files);
    if (format && format->add_art) format->add_art(level, name, files, art);
  } catch (const InputError&) {
    art.mark_incomplete();
  }
  return art;
}

void note_level_as_input(const Path& path, const std::string& name) {
  record_input(path);
  FileCache files;
  read_art(path, name, files);
}

std::string_view level_format_name(const Path& path) {
  FileCache files;
  const LevelFormat* format = find_format(path, files);
  if (!format) return {};
  const std::string& text = files.read(path);  // This throws for a missing file.
  const bool is_level = extension_of(path) != ".json" ||
                        (has_signature(*format, text) && has_root_key(*format, text));
  return is_level ? format->name : "";
}

bool is_tiled_map(const Path& path, FileCache& files) {
  const LevelFormat* format = find_format(path, files);
  return format && format->name == "Tiled";
}

}  // namespace peril
