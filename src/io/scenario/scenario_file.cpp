#include "io/scenario/scenario_file.h"

#include <fmt/core.h>

#include <set>

#include "core/text.h"
#include "io/chart/chart_file.h"
#include "io/json/parse.h"
#include "io/json/settings.h"
#include "io/level/level_file.h"
#include "io/level/text_level.h"
#include "io/scenario/enemies.h"
#include "io/scenario/expect.h"
#include "io/scenario/fields.h"
#include "io/scenario/goal.h"
#include "io/scenario/merge.h"
#include "io/scenario/player.h"
#include "io/scenario/things.h"
#include "sim/lessons.h"
#include "sim/lint.h"

namespace peril {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScenarioEnding = ".peril.json";

std::string name_of(const Path& path) {
  const std::string file = path.filename().string();
  const bool has_ending = file.ends_with(kScenarioEnding) && file != kScenarioEnding;
  const std::string name =
      has_ending ? file.substr(0, file.size() - kScenarioEnding.size()) : path.stem().string();
  // The name becomes a folder's, where dots alone would mean another folder.
  return name.find_first_not_of('.') == std::string::npos ? "scenario" : name;
}

Point read_tile_size(const Value& value) {
  const auto sides = value.one_or_many();
  if (sides.empty() || sides.size() > 2) value.fail_expecting("pixels, or [width, height]");
  const Point size{sides.front().number(), sides.back().number()};
  value.blame([&] { return Frame{Ruler(0, size.x, 1), Ruler(0, size.y, 1)}; });
  return size;
}

Level read_map(const Value& value, const Settings& map, LoadedScenario& loaded) {
  if (map.has("file") == map.has("rows")) value.fail(R"(give either "file" or "rows")");
  const Point tile_size = read_tile_size(map["tile_size"]);
  if (map.has("file")) {
    const Path path = path_in(map["file"]);
    const LevelOptions options{tile_size, map.has("level") ? map["level"].text() : ""};
    return within(map["file"].where(),
                  [&] { return read_level(path, options, loaded.level_files, loaded.warnings); });
  }
  std::vector<std::string_view> rows;
  for (const Value& row : map["rows"].items()) rows.emplace_back(row.text());
  Warnings found;
  Level level = map["rows"].blame([&] { return read_text_level(rows, tile_size, "row", found); });
  for (const std::string& warning : found)
    loaded.warnings.push_back(map["rows"].where() + ": " + warning);
  return level;
}

void build_scenario(LoadedScenario& loaded) {
  const Value& document = loaded.document;
  Scenario& scenario = loaded.scenario;
  Stage& stage = scenario.stage;
  check_format(document);
  const Settings top(document, fields::scenario());
  if (top.has("about")) scenario.about = top["about"].text();

  stage.is_side_view = top.choice("view") == "side";
  stage.tick_rate = top.quantity("tick_rate");

  const Settings map(top["map"], fields::map());
  Level level = read_map(top["map"], map, loaded);
  if (!level.names_its_terrain && !map.has("solid")) {
    loaded.warnings.push_back(top["map"].where() +
                              R"(: no "solid" selector is given, so the level has no walls)");
  }
  if (!level.names_its_terrain && !top["map"]["tile_size"].is_null()) {
    loaded.warnings.push_back(map["tile_size"].where() +
                              ": it has no effect, since this level has a tile size of its own");
  }
  const Vec tile = level.frame.cell_size();
  const Scale scale{to_pixels(tile.x), to_pixels(tile.y), stage.tick_rate};
  scenario.duration = read_quantity(top["duration"], top.field("duration"), scale);

  Places places(level, scale, loaded.warnings);
  stage.grid = places.grid(top["map"], map["optional"].flag(), stage.is_side_view);
  stage.hazard_damage = map.quantity("hazard_damage");
  places.define_zones(top["zones"]);
  stage.zones = places.named_zones();
  read_things(top["things"], places, stage, loaded.warnings);
  const Settings learning(top["learning"], fields::learning(), scale);
  if (learning.has("keep_off")) scenario.keep_off = learning.quantity("keep_off");
  loaded.most_wall_change = learning.quantity("wall_change");
  Breeder breeder(top["brains"], learning, places, scenario, loaded.warnings);
  read_player(document, places, breeder, scenario, loaded.warnings);
  fit_things_to_player(top["things"], scenario);
  read_enemies(document, places, breeder, scenario, loaded.warnings);
  scenario.goal = read_goal(top["goal"], places, scenario, loaded.warnings);
  if (auto* seeker = std::get_if<SeekerPlan>(&scenario.player.bot))
    seeker->course = document.blame([&] { return course_of(scenario); });
  if (std::ranges::any_of(scenario.breeds,
                          [](const Breed& breed) { return breed.build.learns_live; }))
    scenario.lessons = std::make_shared<const Lessons>(no_lessons(scenario));
  read_expectations(top["expect"], scenario, loaded.warnings);
  for (std::string& warning : lint(scenario)) loaded.warnings.push_back(std::move(warning));
  loaded.objects = std::move(level.objects);

  // A chart's mistake is found once for each breed that uses it.
  std::set<std::string> seen;
  std::erase_if(loaded.warnings,
                [&](const std::string& warning) { return !seen.insert(warning).second; });
}

}  // namespace

LoadedScenario load_scenario(const Path& path, const std::vector<std::string>& settings) {
  const std::string extension = lowered(path.extension().string());
  if (extension == ".tmx" || extension == ".tmj" || extension == ".txt") {
    throw InputError(
        path.string() +
        R"(: this is a level. A scenario is a JSON file that names one, in "map": {"file": ...})");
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
  build_scenario(loaded);
  return loaded;
}

Scenario copy_of(const LoadedScenario& loaded) {
  LoadedScenario copy{.document = loaded.document, .level_files = loaded.level_files};
  copy.scenario.name = loaded.scenario.name;
  build_scenario(copy);
  copy.scenario.lessons = loaded.scenario.lessons;
  return std::move(copy.scenario);
}

// Tiled and LDtk save as .json too, and always with a list of layers.
bool is_scenario_file(const Path& file) {
  if (file.filename().string().ends_with(kScenarioEnding)) return true;
  if (lowered(file.extension().string()) != ".json") return false;
  const std::string text = read_file(file);
  const auto has = [&](const char* key) { return text.find(key) != std::string::npos; };
  return !has(R"("layers")") && (has(R"("player")") || has(R"("extends")"));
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
      if (name.ends_with(kScenarioEnding) && !name.starts_with('.')) files.push_back(entry.path());
    }
    if (std::ssize(files) == first)
      throw InputError(fmt::format("{}: this folder holds no *{} file", argument, kScenarioEnding));
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

}  // namespace peril
