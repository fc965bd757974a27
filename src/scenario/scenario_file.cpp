#include "scenario/scenario_file.h"

#include <fmt/core.h>

#include <set>

#include "core/text.h"
#include "files/json/json.h"
#include "import/formats.h"
#include "import/text_level.h"
#include "scenario/chart/chart_file.h"
#include "scenario/expect.h"
#include "scenario/fields.h"
#include "scenario/merge.h"
#include "scenario/movement.h"
#include "scenario/readers.h"
#include "scenario/recording.h"
#include "scenario/terrain.h"
#include "sim/policy.h"
#include "validate/validate.h"

namespace peril {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScenarioSuffix = ".peril.json";
constexpr int kEmptyLevelCells = 64;  // along each side

bool has_scenario_suffix(const std::string& name) {
  return lowered(name).ends_with(kScenarioSuffix);
}

std::string name_of(const Path& path) {
  const std::string file = path.filename().string();
  const bool has_suffix = has_scenario_suffix(file) && file.size() > kScenarioSuffix.size();
  const std::string name =
      has_suffix ? file.substr(0, file.size() - kScenarioSuffix.size()) : path.stem().string();
  // The name is used for a folder, and dots alone would mean another folder.
  return name.find_first_not_of('.') == std::string::npos ? "scenario" : name;
}

Point read_tile_size(const Value& value) {
  const auto sides = value.one_or_many();
  if (sides.empty() || sides.size() > 2) value.fail_expecting("pixels, or [width, height]");
  const Point size{sides.front().number(), sides.back().number()};
  value.with_error_location(
      [&] { return GridLayout{GridAxis(0, size.x, 1), GridAxis(0, size.y, 1)}; });
  return size;
}

LevelOptions options_in(const Settings& map, const StoredLevel& stored) {
  return {read_tile_size(map["tile_size"]), map.has("level") ? map["level"].text() : "",
          read_legend(map["legend"]), stored};
}

Level read_map(const Value& value, const Settings& map, LoadedScenario& loaded) {
  if (map.has("file") == map.has("rows")) value.fail(R"(give either "file" or "rows")");
  const LevelOptions options = options_in(map, loaded.stored);
  if (map.has("file")) {
    const Path path = resolve_path(map["file"]);
    return with_error_context(map["file"].where(), [&] {
      return read_level(path, options, loaded.level_files, loaded.warnings);
    });
  }
  std::vector<std::string_view> rows;
  for (const Value& row : map["rows"].items()) rows.emplace_back(row.text());
  Warnings found;
  Level level =
      map["rows"].with_error_location([&] { return read_text_level(rows, options, "row", found); });
  for (const std::string& warning : found)
    loaded.warnings.push_back(map["rows"].where() + ": " + warning);
  return level;
}

void build_scenario(LoadedScenario& loaded) {
  const Value& document = loaded.document;
  Scenario& scenario = loaded.scenario;
  WorldDef& world_def = scenario.world_def;
  check_format(document);
  const Settings top(document, fields::scenario());
  if (top.has("about")) scenario.about = top["about"].text();

  for (const char* notes : {"guesses", "left_out"}) {
    for (const Member& note : top[notes].members()) {
      if (!note.value.is_null()) note.value.text();  // This throws unless it is text.
    }
  }

  world_def.is_side_view = top.choice("view") == "side";
  world_def.tick_rate = top.quantity("tick_rate");
  if (world_def.is_side_view)
    world_def.touch_tests =
        std::max(1, rounded(1.0 * top.quantity("touch_rate") / world_def.tick_rate));

  const Settings map(top["map"], fields::map());
  Level level = read_map(top["map"], map, loaded);
  if (!level.has_named_terrain && !level.has_collision_property && !map.has("solid") &&
      !map.has("floor")) {
    loaded.warnings.push_back(top["map"].where() +
                              R"(: no "solid" selector is given, so the level has no walls)");
  }
  if (!level.has_named_terrain && map.is_given("tile_size") &&
      to_vec(read_tile_size(map["tile_size"])) != level.layout.cell_size()) {
    loaded.warnings.push_back(map["tile_size"].where() +
                              ": it has no effect, since this level has a tile size of its own");
  }
  const Vec tile = level.layout.cell_size();
  const Scale scale{to_pixels(tile.x), to_pixels(tile.y), world_def.tick_rate};
  scenario.duration = read_quantity(top["duration"], top.field("duration"), scale);
  if (top.has("screen")) world_def.half_screen = read_half_size(top["screen"], scale);

  world_def.grid = read_terrain(
      level, top["map"], {map["optional"].flag(), world_def.is_side_view, map["shapes"].flag()},
      loaded.warnings);
  Places places(level, scale);
  places.use_grid(world_def.grid);
  world_def.hazard_damage = map.quantity("hazard_damage");
  places.define_zones(top["zones"]);
  world_def.zones = places.named_zones();
  static_cast<CharacterDef&>(scenario.player.abilities) = read_movement(
      Settings(top["player"], fields::player(), scale), {.falls = world_def.is_side_view});
  world_def.gravity = scenario.player.abilities.gravity;
  Overrides overrides(top["overrides"], scale);
  read_props(top["things"], places, overrides, world_def, loaded.warnings);
  const Settings learning(top["learning"], fields::learning(), scale);
  if (learning.has("keep_off")) scenario.keep_off = learning.quantity("keep_off");
  loaded.max_wall_change = learning.quantity("wall_change");
  ArchetypeBuilder archetypes(top["brains"], learning, places, scenario, loaded.warnings);
  read_player(document, places, archetypes, scenario, loaded.warnings);
  fit_props_to_player(top["things"], scenario);
  read_enemies(document, places, archetypes, overrides, scenario, loaded.warnings);
  overrides.warn_of_unused(loaded.warnings);
  scenario.goal = read_goal(top["goal"], places, scenario, loaded.warnings);
  document.with_error_location([&] { prepare_bot(scenario); });
  if (std::ranges::any_of(scenario.archetypes,
                          [](const Archetype& archetype) { return archetype.def.learns_live; }))
    scenario.learned_policy = std::make_shared<const LearnedPolicy>(empty_policy(scenario));
  read_expectations(top["expect"], scenario, loaded.warnings);
  for (std::string& warning : lint(scenario)) loaded.warnings.push_back(std::move(warning));
  check_legend_words(document, level, loaded.warnings);
  loaded.objects = std::move(level.objects);

  // A chart's mistake is found once for each archetype that uses it.
  std::set<std::string> seen;
  std::erase_if(loaded.warnings,
                [&](const std::string& warning) { return !seen.insert(warning).second; });
}

}  // namespace

LoadedScenario load_scenario(const Path& path, const std::vector<std::string>& settings) {
  if (const std::string_view format = level_format_name(path); !format.empty()) {
    throw InputError(fmt::format(
        "{}: this is a level ({} format), not a scenario. `peril init {}` writes a scenario for it",
        path.string(), format, shell_quoted(path.string())));
  }
  return load_scenario(read_json(path), path, settings);
}

LoadedScenario load_scenario(const Value& document, const Path& path,
                             const std::vector<std::string>& settings) {
  if (is_chart(document))
    document.fail(R"(this is a chart. Name it under a scenario's "brains", and use that scenario)");
  LoadedScenario loaded;
  loaded.scenario.name = name_of(path);
  loaded.document = merged_scenario(document, path);
  for (const std::string& setting : settings) apply_setting(loaded.document, setting);
  inline_recording(loaded.document);
  build_scenario(loaded);
  return loaded;
}

LoadedScenario load_played_scenario(const Path& path, int engine) {
  LoadedScenario loaded{.document = merged_scenario(read_json(path), path),
                        .stored = {path.parent_path(), engine == 1}};
  inline_recording(loaded.document);
  build_scenario(loaded);
  return loaded;
}

LoadedScenario load_game(const Path& path, const std::vector<std::string>& settings) {
  if (!level_format_name(path).empty()) return load_scenario(path, settings);
  Value document = merged_scenario(read_json(path), path);
  for (const std::string& setting : settings) apply_setting(document, setting);
  const Value map = document["map"];
  if (map["file"].is_null() && map["rows"].is_null()) {
    const Value rows =
        Value::list_of(std::vector(kEmptyLevelCells, std::string(kEmptyLevelCells, ' ')));
    document.set("map", Value::object({{"rows", rows}, {"tile_size", map["tile_size"]}})
                            .with_location_of(document));
    for (const char* key : {"zones", "things", "enemies", "overrides", "goal", "expect"})
      document.erase(key);
    apply_setting(document,
                  fmt::format(R"(player.at=["{0} tiles", "{0} tiles"])", kEmptyLevelCells / 2));
  }
  return load_scenario(document, path, {});
}

LoadedScenario load_changed(const LoadedScenario& loaded, Value document, FileCache level_files) {
  LoadedScenario changed{.document = std::move(document),
                         .level_files = std::move(level_files),
                         .stored = loaded.stored};
  changed.scenario.name = loaded.scenario.name;
  build_scenario(changed);
  return changed;
}

LevelOptions level_options_of(const LoadedScenario& loaded) {
  return options_in(Settings(loaded.document["map"], fields::map()), loaded.stored);
}

Scenario copy_of(const LoadedScenario& loaded) {
  LoadedScenario copy = load_changed(loaded, loaded.document, loaded.level_files);
  copy.scenario.learned_policy = loaded.scenario.learned_policy;
  return std::move(copy.scenario);
}

bool is_scenario_file(const Path& file) {
  if (has_scenario_suffix(file.filename().string())) return true;
  if (extension_of(file) != ".json") return false;
  const std::string text = read_file(file);
  const auto has = [&](const char* key) { return text.find(key) != std::string::npos; };
  return (has(R"("player")") || has(R"("extends")")) && level_format_name(file).empty();
}

std::vector<Path> scenario_files(const std::vector<std::string>& arguments) {
  std::vector<Path> files;
  for (const std::string& argument : arguments) {
    std::error_code unreadable;  // Reading it as a file then names the cause.
    if (!fs::is_directory(argument, unreadable)) {
      files.emplace_back(argument);
      continue;
    }
    const std::ptrdiff_t first = std::ssize(files);
    for (const fs::directory_entry& entry : fs::directory_iterator(argument)) {
      const std::string name = entry.path().filename().string();
      if (has_scenario_suffix(name) && !name.starts_with('.')) files.push_back(entry.path());
    }
    if (std::ssize(files) == first)
      throw InputError(fmt::format("{}: this folder holds no *{} file", argument, kScenarioSuffix));
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

}  // namespace peril
