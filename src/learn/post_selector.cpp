#include "learn/post_selector.h"

#include <cmath>
#include <numeric>

#include "collision/flood.h"
#include "core/assert.h"
#include "core/text.h"

namespace peril {
namespace {

// An enemy is a threat this far from its post.
constexpr int kCloseReach = 1;  // cells
constexpr int kFarReach = 6;    // cells, for an enemy that shoots
// The cell where killers did best scores (1 + bonus) times as much, and the cell where enemies died
// most scores (1 + penalty) times less.
constexpr double kKillerBonus = 0.25;
constexpr double kLossPenalty = 1;
// A place keeps this share of its score if another enemy stands on it.
constexpr double kSharedScore = 0.1;
// For an enemy that must walk there, a post this far away scores half.
constexpr double kHalvingWalk = 20;  // cells

// If all kills were made near an enemy's own place, that adds this many times the best post's
// score.
constexpr double kKillShareBonus = 2;
// An enemy on patrol is at any one waypoint for only a part of the time.
constexpr double kPatrolPresence = 0.5;

constexpr Fraction kLeastTrafficInUse = kWhole / 20;

// The cache of clearance grids is bounded, since each may be as large as the level.
constexpr std::size_t kMaxClearanceGrids = 16;

double fraction(Fraction share) { return static_cast<double>(share) / kWhole; }

// Returns, for each enemy, the share of the kills made nearer to its route than to any other's.
// Where the policy gives it a post, that counts in place of its route.
std::vector<double> shares_of_kills(const Scenario& scenario, const InfluenceMap& influence,
                                    const std::vector<EnemyPolicy>& policy) {
  const Grid grid = scenario.world_def.open_grid();
  std::vector<int> owners(grid.layout().size(), -1);
  Cells stops;
  for (const Enemy& enemy : scenario.enemies) {
    const std::optional<Post>& post = policy[enemy.number].post;
    for (const Vec stop : post ? std::vector{post->place} : own_patrol(scenario, enemy))
      owners[stops.emplace_back(grid.layout().nearest_index(stop))] = enemy.number;
  }
  std::vector<double> shares(scenario.enemies.size());
  double total = 0;
  Flood flood(grid);
  for (const Flood::Reached reached : flood.from(stops, Flood::kAnyDistance)) {
    const int owner = owners[reached.cell];
    Flood::for_each_neighbour(grid, reached.cell, [&](int next) {
      if (owners[next] < 0) owners[next] = owner;
    });
    shares[owner] += influence.at(InfluenceLayer::posts, reached.cell);
    total += influence.at(InfluenceLayer::posts, reached.cell);
  }
  for (double& share : shares) share /= std::max(1.0, total);
  return shares;
}

int reach_of(const Archetype& archetype) {
  return archetype.program->shoots() ? kFarReach : kCloseReach;
}

double threat_at(Cell offset, int reach) {
  return 1 - std::sqrt(offset.x * offset.x + offset.y * offset.y) / (reach + 1);
}

}  // namespace

PostRules PostSelector::rules_for(const Enemy& enemy) const {
  const WorldDef& world_def = scenario_->world_def;
  return {*influence_, world_def.grid, world_def.grid_for(actor_def_of(enemy)),
          scenario_->archetypes[enemy.archetype]};
}

// No post lies behind a door or across a gap, so that a level is played in the order it was made.
// In a side view, enemies cannot change floors by themselves, so there one may start on any.
bool PostSelector::can_get_to(const Enemy& enemy, Vec place) {
  const ActorDef& def = actor_def_of(enemy);
  if (def.ignores_walls) return true;
  if (def.falls)
    return def.posting == Posting::start || rules_for(enemy).shares_floor(enemy.start, place);
  if (clearance_grids_.size() > kMaxClearanceGrids) clearance_grids_.clear();
  const Grid& grid = scenario_->world_def.grid_for(def);
  const std::array key{def.grid, def.half.x, def.half.y};
  if (!clearance_grids_.contains(key))
    clearance_grids_.emplace(key, ClearanceGrid::for_body(grid, def.half));
  const ClearanceGrid& clearance = clearance_grids_.at(key);
  return clearance.connects(clearance.node_of(grid, enemy.start), clearance.node_of(grid, place));
}

bool PostSelector::can_read_heat(const Enemy& enemy) const {
  std::vector<int> family{enemy.archetype};
  for (std::size_t next = 0; next < family.size(); ++next) {
    const Archetype& archetype = scenario_->archetypes[family[next]];
    if (archetype.def.cunning == 0) continue;
    if (archetype.program->uses(NodeDef::kReadsHeat)) return true;
    for_each_call(archetype.program->chart(), [&](const Call& call) {
      if (!call.node->has(NodeDef::kSpawns)) return;
      const int child = call.arguments[index_named(call.node->fields, "brain")].value;
      if (std::ranges::count(family, child) == 0) family.push_back(child);
    });
  }
  return false;
}

bool PostSelector::is_valid_post(const Enemy& enemy, const Post& post) {
  const PostRules rules = rules_for(enemy);
  const auto is_open = [&](Vec place) { return rules.allows(place) && can_get_to(enemy, place); };
  return is_open(post.place) && std::ranges::all_of(post.route, is_open) &&
         !(post.route.empty() && rules.has_patrol());
}

std::optional<Vec> PostSelector::place_for(const Enemy& enemy, int cell) {
  const std::optional<Vec> place = rules_for(enemy).place_in(cell);
  return place && can_get_to(enemy, *place) ? place : std::nullopt;
}

// Scores each cell by the traffic in reach. Deaths are ignored, since they only show where enemies
// already stand.
const std::vector<double>& PostSelector::cell_scores(const Enemy& enemy) {
  const int reach = reach_of(scenario_->archetypes[enemy.archetype]);
  const GridLayout& layout = influence_->layout();
  const auto [entry, is_new] = scores_.try_emplace(reach, layout.size());
  std::vector<double>& score = entry->second;
  if (!is_new) return score;
  const PostRules rules = rules_for(enemy);
  for (int cell = 0; cell < layout.size(); ++cell) {
    const double traffic = fraction(influence_->at(InfluenceLayer::traffic, cell));
    if (traffic == 0 || influence_->is_protected(cell)) continue;
    rules.for_each_cell_in_view(
        layout.box(layout.cell_at(cell)).centre(), reach,
        [&](int post, Cell offset) { score[post] += traffic * threat_at(offset, reach); });
  }
  for (int cell = 0; cell < layout.size(); ++cell) {
    score[cell] *= (1 + kKillerBonus * fraction(influence_->at(InfluenceLayer::posts, cell))) /
                   (1 + kLossPenalty * fraction(influence_->at(InfluenceLayer::losses, cell)));
  }
  return score;
}

std::vector<double> PostSelector::vacancy_past(double share) const {
  std::vector<double> vacancy(influence_->layout().size(), 1);
  Cells used;
  for (int cell = 0; share > 0 && cell < std::ssize(vacancy); ++cell) {
    if (influence_->at(InfluenceLayer::traffic, cell) >= kLeastTrafficInUse) used.push_back(cell);
  }
  if (used.empty()) return vacancy;
  std::ranges::stable_sort(used, [&](int a, int b) { return influence_->comes_before(a, b); });
  const int first = used[static_cast<std::size_t>(share * static_cast<double>(used.size()))];
  for (int cell = 0; cell < std::ssize(vacancy); ++cell) {
    if (influence_->comes_before(cell, first)) vacancy[cell] = 0;
  }
  return vacancy;
}

void PostSelector::reduce_vacancy(const Enemy& enemy, Vec place, int spacing,
                                  std::vector<double>& vacancy) const {
  rules_for(enemy).for_each_cell_in_view(place, spacing, [&](int cell, Cell offset) {
    const double nearness =
        (offset.x * offset.x + offset.y * offset.y) / static_cast<double>(squared(spacing + 1));
    vacancy[cell] *= kSharedScore + (1 - kSharedScore) * nearness;
  });
}

Post PostSelector::post_at(const Enemy& enemy, Vec place, std::optional<Angle> facing) const {
  const PostRules rules = rules_for(enemy);
  const auto traffic = [&](int cell) { return influence_->at(InfluenceLayer::traffic, cell); };
  Post post{place, facing ? *facing : rules.facing_at(place, traffic)};
  if (rules.has_patrol()) {
    const std::array<Vec, 2> ends = rules.patrol_through(place, post.facing);
    post.route.assign(ends.begin(), ends.end());
  }
  return post;
}

// Unlike a post, the designer's own place also scores the traffic inside spawn protection.
std::vector<double> PostSelector::own_place_scores() {
  std::vector<double> scores =
      shares_of_kills(*scenario_, *influence_, std::vector<EnemyPolicy>(scenario_->enemies.size()));
  for (const Enemy& enemy : scenario_->enemies) {
    const int reach = reach_of(scenario_->archetypes[enemy.archetype]);
    const std::vector<Vec> route = own_patrol(*scenario_, enemy);
    double best = 0;
    for (const Vec stop : route) {
      double score = 0;
      rules_for(enemy).for_each_cell_in_view(stop, reach, [&](int cell, Cell offset) {
        score += fraction(influence_->at(InfluenceLayer::traffic, cell)) * threat_at(offset, reach);
      });
      best = std::max(best, score);
    }
    double& own_score = scores[enemy.number];
    own_score = best * (route.size() > 1 ? kPatrolPresence : 1) +
                kKillShareBonus * own_score * std::ranges::max(cell_scores(enemy));
  }
  return scores;
}

std::optional<Vec> PostSelector::best_place(const Enemy& enemy, const std::vector<double>& vacancy,
                                            double min_score) {
  const GridLayout& layout = influence_->layout();
  const std::vector<double>& score = cell_scores(enemy);
  const bool walks = actor_def_of(enemy).posting == Posting::walk;
  PERIL_ASSERT(vacancy.size() == score.size());
  std::optional<Vec> best;
  for (int cell = 0; cell < layout.size(); ++cell) {
    double value = score[cell] * vacancy[cell];
    const std::optional<Vec> place = value > min_score ? place_for(enemy, cell) : std::nullopt;
    if (!place) continue;
    if (walks) value /= 1 + length(*place - enemy.start) / (kHalvingWalk * layout.cell_size().x);
    if (value <= min_score) continue;
    min_score = value;
    best = place;
  }
  return best;
}

void PostSelector::sort_by_kills(std::vector<int>& enemies,
                                 const std::vector<EnemyPolicy>& policy) const {
  const std::vector<double> shares = shares_of_kills(*scenario_, *influence_, policy);
  std::ranges::stable_sort(enemies, {}, [&](int index) { return shares[index]; });
}

std::vector<EnemyPolicy> PostSelector::plan() {
  std::vector<EnemyPolicy> policy(scenario_->enemies.size());
  std::vector<int> everyone(policy.size());
  std::iota(everyone.begin(), everyone.end(), 0);
  replan(everyone, policy);
  return policy;
}

void PostSelector::replan(std::vector<int> enemies, std::vector<EnemyPolicy>& policy,
                          PlanStyle style) {
  if (enemies.empty()) return;
  PERIL_ASSERT(policy.size() >= scenario_->enemies.size());
  std::vector<double> vacancy = vacancy_past(style.skipped_share);
  for (const int index : enemies) policy[index].post.reset();
  for (const Enemy& enemy : scenario_->enemies) {
    if (const auto& post = policy[enemy.number].post)
      reduce_vacancy(enemy, post->place, style.spacing, vacancy);
  }
  const std::vector<double> own =
      style.moves_everyone ? std::vector<double>(policy.size()) : own_place_scores();
  std::ranges::stable_sort(enemies, {}, [&](int index) { return own[index]; });
  for (const int index : enemies) {
    const Enemy& enemy = scenario_->enemies[index];
    policy[index].reads_heat = has_use_for_heat(enemy);
    const std::optional<Vec> best =
        can_move(enemy) ? best_place(enemy, vacancy, own[index]) : std::nullopt;
    if (!best) continue;
    policy[index].post = post_at(enemy, *best);
    reduce_vacancy(enemy, *best, style.spacing, vacancy);
  }
}

std::optional<Vec> PostSelector::place_threatening(const Enemy& enemy, double share, int reach,
                                                   const std::vector<Vec>& taken) {
  const GridLayout& layout = influence_->layout();
  std::vector<double> score = cell_scores(enemy);
  for (const Vec place : taken) reduce_vacancy(enemy, place, PlanStyle().spacing, score);
  const Cell own = layout.nearest_cell(enemy.start);
  const auto nearest_to = [&](double wanted) {
    // Of equal places the nearest wins.
    std::pair<double, std::int64_t> best{HUGE_VAL, 0};
    std::optional<int> found;
    for (int cell = 0; cell < layout.size(); ++cell) {
      const Cell offset = layout.cell_at(cell) - own;
      const std::pair rank{std::abs(score[cell] - wanted), squared(offset.x) + squared(offset.y)};
      if (rank.second > squared(reach) || rank >= best || !place_for(enemy, cell)) continue;
      best = rank;
      found = cell;
    }
    return found;
  };
  const std::optional<int> busiest = nearest_to(std::ranges::max(score));
  const std::optional<int> cell = busiest ? nearest_to(share * score[*busiest]) : busiest;
  return cell ? place_for(enemy, *cell) : std::nullopt;
}

std::optional<Post> PostSelector::draw(const Enemy& enemy, Random& random, std::optional<Vec> near,
                                       int reach) {
  const GridLayout& layout = influence_->layout();
  const std::vector<double>& score = cell_scores(enemy);
  const std::int64_t farthest = squared(std::int64_t{reach} * layout.cell_size().x);
  std::optional<Vec> drawn;
  double total = 0;
  for (int cell = 0; cell < layout.size(); ++cell) {
    if (score[cell] == 0) continue;
    if (near && squared_length(layout.box(layout.cell_at(cell)).centre() - *near) > farthest)
      continue;
    const std::optional<Vec> place = place_for(enemy, cell);
    if (!place || place == near) continue;
    // Far draws square the score, or the many cells with little traffic would take most of them.
    const double weight = near ? score[cell] : score[cell] * score[cell];
    total += weight;
    if (fraction(random.below(kWhole)) * total < weight) drawn = place;
  }
  return drawn ? std::optional(post_at(enemy, *drawn)) : std::nullopt;
}

}  // namespace peril
