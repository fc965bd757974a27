#include <fmt/core.h>

#include "core/assert.h"
#include "core/text.h"
#include "files/json/json.h"
#include "init/guesses.h"
#include "validate/explain.h"

namespace peril {
namespace {

constexpr double kEntranceRadius = 3;  // tiles; an exit this near the start is the entrance
constexpr std::size_t kMaxExitsTried = 8;
// A side view that is this many times as wide as it is high is played from one end to the other.
constexpr int kScrollerAspect = 3;

// An episode lasts a multiple of the longest walk, plus some time for each pickup.
constexpr int kDetourFactor = 4;
constexpr int kSecondsPerPickup = 5;
constexpr int kMinSeconds = 120;
constexpr int kMaxSeconds = 3600;
constexpr int kRoundingSeconds = 30;

Value step(const char* kind, Value what) { return Value::object({{kind, std::move(what)}}); }

// A door in a wall is entered from the cell beside it.
Value zone_around(const Site& exit, const InitContext& context) {
  Box box = exit.boxes.front();
  for (const Box& part : exit.boxes) box = box.joined(part);
  const Vec low = box.low - context.tile();
  const Vec size = box.high + context.tile() - low;
  return Value::list({to_pixels(low.x), to_pixels(low.y), to_pixels(size.x), to_pixels(size.y)});
}

// Adds the farthest exit that can be reached, or returns false if there is none.
bool add_exit_zone(const InitContext& context, const Entities& entities, Vec start, Draft& draft) {
  std::vector<std::pair<double, EntityGroup>> exits;
  for (const EntityGroup& group : entities) {
    if (group.role != Role::exit) continue;
    for (const Site& exit : group.sites) {
      const double distance = context.tiles_between(exit.position, start);
      if (distance < kEntranceRadius && !has_word(group.name, "goal finish end win")) continue;
      // Tiles of one kind make one exit together, unless one of them is the entrance.
      const bool is_one = !exit.object && std::ranges::none_of(group.sites, [&](const Site& tile) {
        return context.tiles_between(tile.position, start) < kEntranceRadius;
      });
      exits.emplace_back(distance, is_one ? group : group.with_ids({exit.id}));
      if (is_one) break;
    }
  }
  std::ranges::stable_sort(exits, std::greater{}, [](const auto& exit) { return exit.first; });
  exits.resize(std::min(exits.size(), kMaxExitsTried));
  for (const auto& [distance, exit] : exits) {
    Value zone = places_of(exit, *context.classified);
    if (!is_goal_feasible(draft, step("reach", zone)) &&
        !context.fits(exit.sites.front().position, {1, 1}))
      zone = zone_around(exit.sites.front(), context);
    if (!is_goal_feasible(draft, step("reach", zone))) continue;
    draft.set("zones.exit", zone);
    draft.guesses.push_back(
        {"zones.exit", "the exit is at " + place_text(exit.sites.front().position),
         exit.description() + (exits.size() > 1 ? ", the farthest that the bot reaches" : "")});
    return true;
  }
  if (exits.empty()) return false;
  const EntityGroup& exit = exits.front().second;
  const std::string cause = "the bot found no way to " + place_text(exit.sites.front().position);
  draft.left_out.push_back(exit.omission("the exit, since " + cause));
  draft.warnings.push_back(
      fmt::format("the goal is not the exit, {}: {}. Check the guesses for the walls, the doors "
                  "and the player's moves. If they are right, the level needs a move that the bot "
                  "does not plan, or has a flaw",
                  exit.description(), cause));
  return false;
}

Value cell_around(Vec position, const InitContext& context) {
  const Box box = context.grid.layout().box(context.grid.layout().nearest_cell(position));
  return Value::list({to_pixels(box.low.x), to_pixels(box.low.y), to_pixels(context.tile().x),
                      to_pixels(context.tile().y)});
}

void add_farthest_zone(const InitContext& context, const Foothold& farthest, int tick_rate,
                       Draft& draft) {
  draft.set("zones.farthest", cell_around(farthest.position, context));
  draft.guesses.push_back(
      {"zones.farthest",
       "the farthest place that the bot reaches",
       fmt::format("it is {} s from the start", significant(1.0 * farthest.ticks / tick_rate, 2)),
       {},
       /*is_certain=*/true});
}

struct Collectibles {
  std::vector<std::string> ids;
  int count = 0;
};

Collectibles collectibles_in(const Entities& entities, Role role, Collectibles collectibles = {}) {
  for (const EntityGroup& group : entities) {
    if (group.role != role) continue;
    collectibles.ids.push_back(group.id);
    collectibles.count += static_cast<int>(group.sites.size());
  }
  return collectibles;
}

struct GoalCandidate {
  std::vector<Value> steps;
  std::string text;
  std::string evidence;
  int pickups = 0;
  bool is_farthest = false;
};

// Returns the candidates, likeliest first. There is at least one.
std::vector<GoalCandidate> choices_for(const InitContext& context, const Entities& entities,
                                       const std::vector<std::string>& bosses, bool has_exit,
                                       Vec farthest, const Draft& draft) {
  const Value& player = draft.document["player"];
  const bool is_armed = !player["attack"].is_null();
  const bool fights_boss = !bosses.empty() && (is_armed || !player["stomp"].is_null());
  const GridLayout& layout = context.grid.layout();
  const bool is_scroller =
      context.is_side_view && layout.width() >= kScrollerAspect * layout.height();
  const bool names_exit = !sites_with(entities, {Role::exit}).empty();
  std::vector<std::string> enemies;
  for (const Value& entry : draft.document["enemies"].items())
    enemies.push_back(entry["id"].text());
  const Collectibles keys = collectibles_in(entities, Role::key);
  const Collectibles collectibles = collectibles_in(entities, Role::pickup, keys);
  const Value leave = step("reach", "exit");
  const Value defeat = step("defeat", one_or_list(bosses));
  const Value collect = step("collect", one_or_list(collectibles.ids));
  std::vector<GoalCandidate> choices;
  if (has_exit && fights_boss)
    choices.push_back({{defeat, leave}, "defeat the boss and leave", "the level has both"});
  if (has_exit && keys.count > 0 && collectibles_in(entities, Role::door).count == 0) {
    choices.push_back({{step("collect", one_or_list(keys.ids)), leave},
                       "take the key and leave",
                       "the level has a key, an exit and no other door",
                       keys.count});
  }
  if (has_exit) choices.push_back({{leave}, "reach the exit", "the level has one"});
  if (fights_boss) choices.push_back({{defeat}, "defeat the boss", "the level has one"});
  const Value go_far = step("reach", cell_around(farthest, context));
  if (!has_exit && (is_scroller || names_exit)) {
    choices.push_back(
        {{go_far},
         "reach the farthest place",
         names_exit ? "it stands in for the level's exit" : "the level is long, and marks no exit",
         0,
         /*is_farthest=*/true});
  }
  if (!has_exit && is_armed && !context.is_side_view && !enemies.empty() &&
      collectibles.count < std::ssize(sites_with(entities, {Role::enemy}))) {
    choices.push_back(
        {{step("defeat", one_or_list(enemies))},
         "defeat every enemy",
         "the player is armed, and the level has no exit and more enemies than pickups"});
  }
  if (collectibles.count > 0) {
    choices.push_back({{collect},
                       "collect " + counted(collectibles.count, "pickup"),
                       "the level has no boss, and no exit that the bot reaches",
                       collectibles.count});
  }
  if (!has_exit && !is_scroller && !names_exit) {
    choices.push_back({{go_far},
                       "reach the farthest place",
                       "the level has no exit, boss or set of pickups that the bot reaches",
                       0,
                       /*is_farthest=*/true});
  }
  return choices;
}

}  // namespace

void guess_goal(const InitContext& context, const Entities& entities,
                const std::vector<std::string>& bosses, Draft& draft) {
  const Scenario scenario = draft.load().scenario;
  const Vec start = scenario.player.starts.front();
  std::vector<Foothold> places = footholds_of(draft);
  std::erase_if(places,
                [&](const Foothold& place) { return !context.is_inside_level(place.position); });
  const Tick longest_walk = places.empty() ? 0 : places.back().ticks;
  // A wide side view is crossed, however long the climb to some ledge takes.
  if (context.is_side_view && context.grid.layout().width() > context.grid.layout().height()) {
    std::ranges::stable_sort(
        places, {}, [&](const Foothold& place) { return std::abs(place.position.x - start.x); });
  }
  const Foothold farthest = places.empty() ? Foothold{start, 0} : places.back();
  const std::size_t omissions = draft.left_out.size();
  const bool has_exit = add_exit_zone(context, entities, start, draft);
  const bool is_exit_lost = draft.left_out.size() > omissions;

  std::vector<GoalCandidate> choices =
      choices_for(context, entities, bosses, has_exit, farthest.position, draft);
  PERIL_ASSERT(!choices.empty());
  const GoalCandidate last = choices.back();
  std::erase_if(choices, [&](const GoalCandidate& choice) {
    return !is_goal_feasible(draft, Value::list(choice.steps));
  });
  if (choices.empty()) choices.push_back(last);
  GoalCandidate& chosen = choices.front();
  // A zone is a landmark in the findings, so this one is named only where it is the goal.
  if (chosen.is_farthest) {
    add_farthest_zone(context, farthest, scenario.world_def.tick_rate, draft);
    chosen.steps = {step("reach", "farthest")};
  }
  // A run shows the choice, and a win there must not be taken for one at the exit.
  Guess guess{"goal",
              chosen.text + (is_exit_lost ? ", since the bot found no way to the exit" : ""),
              chosen.evidence};
  for (std::size_t i = 1; i < choices.size(); ++i)
    guess.alternatives.push_back(one_line_json(Value::list(choices[i].steps)));
  if (choices.size() == 1) guess.alternatives = {R"([{"survive": "60 s"}])"};
  draft.set("goal", Value::list(chosen.steps));
  draft.guesses.push_back(std::move(guess));

  const int seconds = kDetourFactor * longest_walk / scenario.world_def.tick_rate +
                      kSecondsPerPickup * chosen.pickups;
  const int rounded_up = (seconds / kRoundingSeconds + 1) * kRoundingSeconds;
  draft.set("duration", fmt::format("{} s", std::clamp(rounded_up, kMinSeconds, kMaxSeconds)));
}

}  // namespace peril
