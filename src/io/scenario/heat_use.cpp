#include "io/scenario/heat_use.h"

#include <fmt/core.h>

#include "analysis/phrase.h"
#include "core/text.h"
#include "heat/resample.h"
#include "sim/planner.h"

namespace peril {
namespace {

// With less of its heat than this on open ground, a log is likely in other coordinates.
constexpr double kLeastShareOnLevel = 0.8;

std::string span_of(const Frame& frame, const Units& units = {}) {
  const Point low = units.outside(frame.origin());
  const Point high = units.outside(Vec{frame.columns.end(), frame.rows.end()});
  const auto number = [](double value) { return significant(value, 7); };
  return fmt::format("({}, {}) to ({}, {})", number(low.x), number(low.y), number(high.x),
                     number(high.y));
}

void check_walls(const Heat& heat, const Grid& grid, const LoadedScenario& loaded,
                 Warnings& warnings) {
  const double changed = share_of_walls_changed(heat, grid).value_or(0);
  const double most = static_cast<double>(loaded.most_wall_change) / kWhole;
  if (changed > most) {
    throw InputError(fmt::format(
        "this is another level's heat: {} of its open ground differs from that of {}, and "
        "learning.wall_change allows {}",
        phrase::percent(changed), in_quotes(loaded.scenario.name), phrase::percent(most)));
  }
  if (changed > 0) {
    warnings.push_back(
        fmt::format("its walls differ from the level's in {} of the open ground, so its heat may "
                    "be out of date",
                    phrase::percent(changed)));
  }
}

void check_coordinates(const Heat& heat, const Grid& grid, Warnings& warnings) {
  const double share = share_on(traffic_of(heat), heat, grid);
  if (share >= kLeastShareOnLevel) return;
  const std::string text = fmt::format(
      "{} of its heat lies on the level's open ground: it spans {}, and the level {}. Give `peril "
      "heatmap` the --scale and --offset that turn the log's coordinates into the level's pixels",
      share == 0 ? "none" : "only " + phrase::percent(share), span_of(heat.frame, heat.units),
      span_of(grid.frame()));
  if (share == 0) throw InputError(text);
  warnings.push_back(text);
}

// Turns a file's orders into one scenario's, and chooses anew where they no longer hold.
class OrderReader {
 public:
  OrderReader(const Scenario& scenario, Planner& planner, Warnings& warnings)
      : scenario_(&scenario), planner_(&planner), warnings_(&warnings) {}

  std::vector<Orders> read(const Learned& learned) {
    std::map<std::string, const NamedOrders*> unclaimed;
    for (const NamedOrders& entry : learned.enemies) unclaimed[entry.id] = &entry;
    std::vector<Orders> orders(scenario_->enemies.size());
    for (const Enemy& enemy : scenario_->enemies) {
      const auto claimed = unclaimed.extract(scenario_->text(enemy.name));
      if (!planner_->can_learn(enemy)) continue;
      if (claimed) {
        orders[enemy.number] = orders_for(enemy, *claimed.mapped());
      } else {
        plan_anew(enemy, unlisted_);
      }
    }
    const std::vector<Orders> given = orders;
    planner_->replan(unplanned_, orders);
    for (const int index : moved_) orders[index].reads_heat = given[index].reads_heat;
    for (const auto& entry : unclaimed) gone_.push_back(in_quotes(entry.first));
    warn(gone_, "it has orders for {}, which the scenario does not have");
    warn(unlisted_, "it has no orders for {}, so the heat alone is used for that");
    warn(displaced_,
         "the post learned for {} is now in a wall, out of reach, off the leash, too near the "
         "player's start or without the route that it needs, so the heat alone places it");
    warn(lost_states_, "it weighs states that the chart does not have: {}");
    return orders;
  }

 private:
  void plan_anew(const Enemy& enemy, std::vector<std::string>& names) {
    unplanned_.push_back(enemy.number);
    names.push_back(in_quotes(scenario_->text(enemy.name)));
  }

  Orders orders_for(const Enemy& enemy, const NamedOrders& given) {
    Orders orders{.reads_heat = given.reads_heat};
    const std::vector<State>& states = scenario_->breeds[enemy.breed].program->chart().states;
    for (const auto& [name, favour] : given.favours) {
      orders.favours.resize(states.size(), kWhole);
      if (const int state = index_named(states, name); state >= 0) {
        orders.favours[state] = favour;
      } else {
        lost_states_.push_back(in_quotes(name));
      }
    }
    if (!given.post || !planner_->can_move(enemy)) return orders;
    if (planner_->suits(enemy, *given.post)) {
      orders.post = given.post;
    } else {
      plan_anew(enemy, displaced_);
      moved_.push_back(enemy.number);
    }
    return orders;
  }

  void warn(const std::vector<std::string>& names, fmt::format_string<std::string> text) {
    if (!names.empty()) warnings_->push_back(fmt::format(text, phrase::list(names)));
  }

  const Scenario* scenario_;
  Planner* planner_;
  Warnings* warnings_;
  std::vector<int> unplanned_;
  std::vector<int> moved_;  // Those of them that keep the rest of their orders.
  std::vector<std::string> gone_;
  std::vector<std::string> unlisted_;
  std::vector<std::string> displaced_;
  std::vector<std::string> lost_states_;
};

Lessons lessons_from(const HeatFile& file, const LoadedScenario& loaded, Warnings& warnings) {
  const Scenario& scenario = loaded.scenario;
  const Grid grid = scenario.stage.open_grid();
  check_walls(file.heat, grid, loaded, warnings);
  check_coordinates(file.heat, grid, warnings);
  Lessons lessons{lore_of(scenario, resampled(file.heat, grid))};
  Planner planner(scenario, *lessons.lore);
  lessons.orders =
      file.learned ? OrderReader(scenario, planner, warnings).read(*file.learned) : planner.plan();
  const Counts& deaths = file.learned ? file.learned->avoided_deaths : file.heat.player_deaths;
  lessons.dread = std::make_shared<const std::vector<Share>>(
      dread_of(resampled(deaths, file.heat, grid), grid));

  if (lessons.lore->is_blank()) {
    warnings.emplace_back(
        "it shows the player nowhere beyond learning.keep_off from the start, so it teaches the "
        "enemies nothing");
  } else if (file.heat.exposed_ticks.empty() && file.heat.player_ticks.empty()) {
    warnings.emplace_back(
        "it holds no positions, so deaths stand in for traffic, though they mostly show where "
        "enemies already are");
  }
  warn_of_idle_posts(scenario, lessons, warnings);
  return lessons;
}

}  // namespace

void warn_of_idle_posts(const Scenario& scenario, const Lessons& lessons, Warnings& warnings) {
  std::vector<std::string> names;
  for (const Enemy& enemy : scenario.enemies) {
    const Breed& breed = scenario.breeds[enemy.breed];
    if (lessons.orders[enemy.number].post && breed.build.posting == Posting::walk &&
        !breed.program->uses(Piece::kSeeksPost))
      names.push_back(in_quotes(scenario.text(enemy.name)));
  }
  if (names.empty()) return;
  warnings.push_back(fmt::format(
      R"({} is to walk to a post, but its chart never asks "has_new_post", so it may not set off)",
      phrase::list(names)));
}

void use_heat_file(LoadedScenario& loaded, const Path& path) {
  if (std::error_code none; std::filesystem::is_directory(path, none))
    throw InputError(fmt::format("{}: this is a folder; give its heat.json", path.string()));
  loaded.heat_file = read_file(path);
  const HeatFile file = parse_heat_file(loaded.heat_file, path.string());
  Warnings warnings;
  loaded.scenario.lessons = std::make_shared<const Lessons>(
      at_place(path.string(), [&] { return lessons_from(file, loaded, warnings); }));
  for (const std::string& warning : warnings)
    loaded.warnings.push_back(fmt::format("{}: {}", path.string(), warning));
}

NamedOrders named(const Orders& orders, const Scenario& scenario, const Enemy& enemy) {
  NamedOrders given{scenario.text(enemy.name), orders.post, orders.reads_heat};
  const std::vector<State>& states = scenario.breeds[enemy.breed].program->chart().states;
  for (std::size_t state = 0; state < orders.favours.size(); ++state) {
    if (orders.favours[state] != kWhole) given.favours[states[state].name] = orders.favours[state];
  }
  return given;
}

}  // namespace peril
