#include "io/scenario/breeder.h"

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "io/chart/chart_file.h"
#include "io/chart/fields.h"
#include "io/json/print.h"
#include "io/scenario/placing.h"
#include "world/pen.h"

namespace peril {
namespace {

// A chart that spawns itself with other parameters each time would make breeds without end.
constexpr int kDeepestSpawning = 16;
constexpr std::size_t kMostBreeds = std::size_t{2} * limits::kActors;
constexpr std::size_t kLongestSettings = 1'000'000;  // bytes
constexpr std::size_t kMostSpawnedValues = 10 * limits::kDocumentValues;

}  // namespace

Breeder::Breeder(const Value& brains, const Settings& learning, const Places& places,
                 Scenario& scenario, Warnings& warnings)
    : charts_(brains),
      learning_(&learning),
      places_(&places),
      scenario_(&scenario),
      warnings_(&warnings),
      spawned_values_(
          kMostSpawnedValues,
          "charts spawn one another with ever new settings, past the limit of {} values in all"),
      ground_cells_(limits::kCellsInAll,
                    "each leash, and each size of body that finds paths, has a map of its own: "
                    "past the limit of {} cells in all") {}

void Breeder::check_spawning_ends(const Value& brain, const std::string& settings) const {
  const auto refuse = [&](std::int64_t limit, std::string_view unit) {
    brain.fail(fmt::format(
        "charts spawn one another with ever new settings, without end: past the limit of {} {}",
        grouped(limit), unit));
  };
  if (depth_ > kDeepestSpawning) refuse(kDeepestSpawning, "charts in a chain");
  if (scenario_->breeds.size() >= kMostBreeds) refuse(kMostBreeds, "different settings");
  if (depth_ > 0 && settings.size() > kLongestSettings)
    refuse(kLongestSettings, "bytes of settings");
}

void Breeder::read_learning(const Settings& body, Build& build) {
  Stage& stage = scenario_->stage;
  const auto owner_of = [&](const char* key) { return body.has(key) ? &body : learning_; };
  const bool is_ally = build.team == stage.player;
  build.cunning = is_ally && !body.has("cunning") ? 0 : owner_of("cunning")->quantity("cunning");
  build.posting =
      static_cast<Posting>(read_choice((*owner_of("post"))["post"], body.field("post")));
  build.learns_live = (*owner_of("live"))["live"].flag();
  build.ambushes = body["ambushes"].flag();
}

int Breeder::pen_of(const Value& leash, const Build& build) {
  Stage& stage = scenario_->stage;
  const Cell block = Passage::footprint_of(build.half, stage.grid.frame());
  const auto [pen, is_new] =
      pens_.try_emplace(fmt::format("{} {} {} {} {}", build.falls, build.ignores_walls, block.x,
                                    block.y, one_line_json(leash)),
                        stage.pens.size());
  if (is_new) {
    const Zone zone = places_->zone(leash);
    leash.blame([&] { stage.pens.push_back(pen_for(build, zone, stage.grid, ground_cells_)); });
  }
  return pen->second;
}

int Breeder::passage_of(const Build& build, const Value& brain) {
  Stage& stage = scenario_->stage;
  const std::ptrdiff_t known = std::ssize(stage.passages);
  const int passage = stage.passage_for(build.half, build.leash);
  if (passage == known)
    brain.blame([&] { ground_cells_.spend(stage.passages.back().frame().size()); });
  return passage;
}

Build Breeder::read_build(const Value& body, const Chart& chart, const Value& brain) {
  Stage& stage = scenario_->stage;
  const Settings settings(body, fields::body(), places_->scale());
  Build build;
  build.half = half_size_in(settings, places_->scale());
  build.health = settings.quantity("health");
  build.grace = settings.quantity("grace");
  if (settings.has("damage")) build.damage = settings.quantity("damage");
  if (settings.has("team")) build.team = stage.words.add(settings["team"].text());
  build.is_projectile = settings["projectile"].flag();
  build.hurts_on_touch = settings["hurts_on_touch"].flag() || build.is_projectile;
  build.hurt_by_hazards = settings["hurt_by_hazards"].flag();
  build.ignores_walls = settings["ignores_walls"].flag();
  build.falls = !settings["flies"].flag() && !build.ignores_walls && stage.is_side_view;

  read_learning(settings, build);
  if (settings.has("leash")) build.leash = pen_of(settings["leash"], build);

  bool finds_paths = false;
  for_each_call(chart, [&](const Call& call) {
    finds_paths = finds_paths || call.piece->has(Piece::kFindsPaths);
  });
  if (finds_paths && !build.falls && !build.ignores_walls) build.passage = passage_of(build, brain);
  stage.has_rivals = stage.has_rivals || build.team.value_or(stage.enemy) != stage.enemy;
  return build;
}

int Breeder::breed(const Value& settings, const std::string& kind) {
  std::vector<Breed>& breeds = scenario_->breeds;
  const Value& brain = settings["brain"];
  const auto [entry, is_new] = known_.try_emplace(kind + one_line_json(settings), breeds.size());
  const int index = entry->second;
  if (!is_new) return index;
  check_spawning_ends(brain, entry->first);
  breeds.emplace_back();  // Its number is taken now, so that its chart can spawn its own kind.

  Stage& stage = scenario_->stage;
  const ChartContext context{
      *places_, stage, *warnings_,
      [this](const Value& child, const Value& offered) { return spawned_breed(child, offered); }};
  ++depth_;
  LoadedChart loaded = read_chart(charts_.chart(brain), {brain, settings["params"]}, context);
  if (--depth_ > 0) brain.blame([&] { spawned_values_.spend(loaded.values); });
  for (const Field& field : fields::body()) {
    if (!settings[field.name].is_null()) loaded.body.set(field.name, settings[field.name]);
  }
  Breed& made = breeds[index];
  made.build = read_build(loaded.body, loaded.chart, brain);
  made.build.breed = index;
  made.build.brain = stage.words.add(brain.text());
  made.build.kind = kind.empty() ? made.build.brain : stage.words.add(kind);
  made.first_counter = states_;
  states_ += static_cast<int>(loaded.chart.states.size());
  made.program =
      std::make_unique<const Program>(std::move(loaded.chart), made.build, stage.tick_rate);
  return index;
}

int Breeder::spawned_breed(Value settings, const Value& offered) {
  const Value& declared = charts_.chart(settings["brain"])["params"];
  Value params = settings["params"];
  for (const auto& [name, value] : offered.members()) {
    if (index_named(declared.members(), name) >= 0 && params[name].is_null())
      params.set(name, value);
  }
  settings.set("params", params);
  const int index = breed(settings, "");
  scenario_->breeds[index].is_spawned = true;
  return index;
}

}  // namespace peril
