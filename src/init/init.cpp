#include "init/init.h"

#include <fmt/core.h>

#include "core/assert.h"
#include "core/text.h"
#include "files/json/settings.h"
#include "import/formats.h"
#include "init/godot/godot_init.h"
#include "init/guesses.h"
#include "init/playable_space.h"

namespace peril {
namespace {

constexpr int kSiblingWeight = 6;  // This outweighs any one hint from the level itself.
constexpr int kMaxSiblings = 20;

// Picks the first level that has a start, or else the one with the most objects.
const Level& pick_level(const std::vector<Level>& levels, Draft& draft) {
  PERIL_ASSERT(!levels.empty());
  if (levels.size() == 1) return levels.front();
  auto chosen = std::ranges::find_if(levels, [](const Level& level) {
    return !sites_with(entities_of(ClassifiedLevel(level)), {Role::start}).empty();
  });
  const bool has_start = chosen != levels.end();
  if (!has_start) {
    chosen = std::ranges::max_element(levels, {},
                                      [](const Level& level) { return level.objects.size(); });
  }
  std::vector<std::string> others = names_of(levels);
  std::erase(others, chosen->name);
  draft.guesses.push_back(
      {"map.level",
       "the level " + in_quotes(chosen->name),
       fmt::format("of {}, it is the first with {}", levels.size(),
                   has_start ? "a start" : "the most entities, and none has a start"),
       {"--level with one of " + quoted_list(others)}});
  return *chosen;
}

// A project is one game, so its other levels vote on the view.
void add_siblings(const std::vector<Level>& levels, const std::string& own,
                  const std::string& file_name, std::vector<ViewHint>& hints) {
  int others = 0;
  int sides = 0;
  for (const Level& level : levels) {
    if (level.name == own || others == kMaxSiblings) continue;
    const ClassifiedLevel classified(level);
    const Grid grid = classified.grid(guess_terrain(classified).map);
    if (!grid.has(kSolid)) continue;
    ++others;
    sides += guess_view(view_hints(classified, grid, file_name), "").choice == "side" ? 1 : 0;
  }
  if (others < 2 || 2 * sides == others) return;
  const bool is_side = 2 * sides > others;
  hints.push_back(
      {is_side ? kSiblingWeight : -kSiblingWeight,
       fmt::format("{} of {} other levels look so", is_side ? sides : others - sides, others)});
}

void guess_play(InitContext context, const std::vector<std::string>& lethal_walls, Draft& draft) {
  Entities entities = entities_of(*context.classified);
  promote_doors_to_exits(context, entities);
  context.add_doors(entities);
  if (!context.is_side_view)
    context.inside_level = cells_inside_level(*context.classified, context.grid, entities);
  const Entities found = entities;

  draft.set("player", Value::object({{"bot", "seeker"}, {"at", Value()}}));
  if (context.is_side_view) set_highest_jump(draft);
  guess_body(context, entities, guess_start(context, entities, draft), draft);
  guess_combat(context, entities, draft);
  guess_props(context, lethal_walls, entities, draft);
  guess_goal(context, entities, guess_enemies(context, entities, draft), draft);
  list_left_out(context, found, draft);
}

}  // namespace

Draft guess_scenario(const InitRequest& request, Warnings& warnings) {
  if (extension_of(request.file) == ".tscn" && request.level.empty())
    return godot::guess_scene(request, warnings);
  const Point tile_size{Scale{}.tile_width, Scale{}.tile_height};
  FileCache files;
  Warnings repeated;
  Draft draft;
  const std::vector<Level> levels = read_levels(request.file, tile_size, files, warnings);
  const Level level = request.level.empty()
                          ? pick_level(levels, draft)
                          : read_level(request.file, {tile_size, request.level}, files, repeated);

  const ClassifiedLevel classified(
      level, level.has_named_terrain ? GameSource{} : read_game_source(request.file));
  TerrainGuess terrain = guess_terrain(classified);
  const std::string file_name = request.file.stem().string();
  std::vector<ViewHint> hints = view_hints(classified, classified.grid(terrain.map), file_name);
  add_siblings(levels, level.name, file_name, hints);
  std::ranges::move(view_hints(classified.source()), std::back_inserter(hints));
  const Guess view = guess_view(hints, request.view);
  const bool is_side_view = view.choice == "side";
  if (!is_side_view) drop_side_view_terrain(terrain);

  draft.set("format", kFormat);
  draft.set("map.file", request.file.string());
  // A project's only level is named too, so that the scenario still loads once a second is added.
  if (!level.name.empty()) draft.set("map.level", level.name);
  for (const Member& member : terrain.map.members()) draft.set("map." + member.name, member.value);
  draft.set("view", view.choice);
  draft.guesses.insert(draft.guesses.end(), terrain.guesses.begin(), terrain.guesses.end());
  draft.guesses.push_back(view);
  draft.warnings = terrain.warnings;
  with_error_prefix(request.file.string(), [&] {
    guess_play({&classified, classified.grid(terrain.map, is_side_view), is_side_view},
               terrain.lethal_walls, draft);
  });
  for (const std::string& warning : draft.warnings)
    warnings.push_back(request.file.string() + ": " + warning);
  return draft;
}

}  // namespace peril
