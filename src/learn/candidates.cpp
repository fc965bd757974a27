#include "learn/candidates.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace peril {
namespace {

// The plans that skip the first part of the level leave the player room to recover after a death.
constexpr std::array<PlanStyle, 6> kPlanStyles{
    {{}, {1, true}, {3, true}, {6, true}, {3, true, 1.0 / 3}, {3, true, 2.0 / 3}}};
constexpr int kNearCells = 3;
constexpr std::array kStateWeightSteps{4, 16};  // times
// Weights have this floor, so that a boss keeps every attack that its designer gave it.
constexpr Fraction kMinStateWeight = kWhole / 16;
// A small level has few distinct candidates, so the draws for each are limited.
constexpr std::size_t kDrawsPerCandidate = 4;

// Lists the states that take part in a weighted draw.
std::vector<int> drawn_states(const Chart& chart) {
  std::set<int> states;
  const auto note = [&](const Step& step) {
    for (const Exit& exit : step.exits) {
      if (step.exits.size() > 1 && exit.weight > 0) states.insert(exit.state);
    }
  };
  for_each_step(chart.always, note);
  for (const State& state : chart.states) for_each_step(state.rules, note);
  return {states.begin(), states.end()};
}

}  // namespace

Candidates::Candidates(const Scenario& scenario, const InfluenceMap& influence, Random random,
                       CandidateScope scope)
    : scenario_(&scenario), selector_(scenario, influence), random_(random), scope_(scope) {
  for (const Enemy& enemy : scenario.enemies) {
    const bool has_tactics =
        selector_.can_read_heat(enemy) || !drawn_states(chart_of(enemy)).empty();
    if (selector_.can_move(enemy) ||
        (selector_.can_learn(enemy) && has_tactics && scope != CandidateScope::posts))
      learners_.push_back(enemy.number);
  }
}

std::vector<std::vector<EnemyPolicy>> Candidates::draw(const Team& now, const Team& too_strong,
                                                       std::size_t count) {
  std::vector<Team> teams;
  const auto add = [&](Team team) {
    for (EnemyPolicy& policy : team)
      policy.reads_heat = policy.reads_heat && scope_ != CandidateScope::posts;
    if (team != now && std::ranges::count(teams, team) == 0) teams.push_back(std::move(team));
  };
  selector_.sort_by_kills(learners_, now);
  std::vector<Team> sources = plans(now);
  // Once a plan has gone too far, whole plans would likely do so again.
  if (too_strong.empty()) std::ranges::for_each(sources, add);
  // Going back to the designer's own places mends a plan that went too far.
  sources.emplace_back(now.size());
  for (std::size_t i = 0; teams.size() < count && i < count * kDrawsPerCandidate; ++i) {
    const Team& source = sources[random_.below(static_cast<int>(sources.size()))];
    const Team& parent = too_strong.empty() || random_.chance(kWhole / 2) ? now : too_strong;
    add(i % 2 == 0 ? mutation(parent) : mixture(parent, source));
  }
  return teams;
}

std::vector<Candidates::Team> Candidates::plans(const Team& now) {
  std::vector<Team> teams;
  for (const PlanStyle style : kPlanStyles)
    selector_.replan(learners_, teams.emplace_back(now), style);
  // Those that kill already keep their places, and the idlest third or two thirds get new ones.
  for (const std::ptrdiff_t thirds : {1, 2}) {
    const auto end = learners_.begin() + (thirds * std::ssize(learners_) + 1) / 3;
    selector_.replan({learners_.begin(), end}, teams.emplace_back(now),
                     kPlanStyles[random_.between(1, kPlanStyles.size() - 1)]);
  }
  for (const bool reads_heat : {false, true}) {
    Team& team = teams.emplace_back(now);
    for (const int index : learners_)
      team[index].reads_heat = reads_heat && selector_.has_use_for_heat(scenario_->enemies[index]);
  }
  return teams;
}

// Draws from one learner up to `most` of them, and more often few than many, and the idle
// more often than the deadly.
std::vector<int> Candidates::some_learners(std::size_t most) {
  std::vector<int> drawn = learners_;
  const int count = random_.between(1, random_.between(1, std::max(1, static_cast<int>(most))));
  const auto last = static_cast<int>(drawn.size()) - 1;
  for (int i = 0; i < count; ++i) {
    const int first_draw = random_.between(i, last);
    std::swap(drawn[i], drawn[std::min(first_draw, random_.between(i, last))]);
  }
  drawn.resize(count);
  return drawn;
}

Candidates::Team Candidates::mixture(Team now, const Team& other) {
  // Tactics and a post may each be enough where both together are too much.
  const bool takes_tactics = random_.chance(kWhole / 2);
  for (const int index : some_learners(learners_.size())) {
    now[index].post = other[index].post;
    if (takes_tactics) now[index] = other[index];
  }
  return now;
}

Candidates::Team Candidates::mutation(Team now) {
  enum class Part : std::uint8_t { post, tactics, weights };
  for (const int index : some_learners(learners_.size())) {
    const Enemy& enemy = scenario_->enemies[index];
    std::vector<Part> parts;
    if (selector_.can_move(enemy)) parts = {Part::post, Part::post, Part::post};
    if (scope_ != CandidateScope::posts) {
      if (selector_.has_use_for_heat(enemy)) parts.push_back(Part::tactics);
      if (!drawn_states(chart_of(enemy)).empty())
        parts.insert(parts.end(), {Part::weights, Part::weights});
    }
    if (parts.empty()) continue;
    switch (parts[random_.below(static_cast<int>(parts.size()))]) {
      case Part::post: mutate_post(enemy, now); break;
      case Part::tactics: now[index].reads_heat = !now[index].reads_heat; break;
      case Part::weights: mutate_weights(enemy, now[index].state_weights); break;
    }
  }
  return now;
}

void Candidates::mutate_post(const Enemy& enemy, Team& team) {
  enum Move : std::uint8_t { kBest, kFar, kMild, kNear, kTurn, kMoveCount };
  std::optional<Post>& post = team[enemy.number].post;
  const int move = scope_ == CandidateScope::heat ? int{kBest} : random_.below(kMoveCount);
  if (move == kBest) {
    selector_.replan({enemy.number}, team, kPlanStyles[random_.below(kPlanStyles.size())]);
  } else if (move == kNear) {
    post = selector_.draw(enemy, random_, post ? post->place : enemy.start, kNearCells);
  } else if (move == kMild) {
    const std::optional<Vec> place = selector_.place_threatening(
        enemy, static_cast<double>(random_.below(kWhole)) / kWhole, PostSelector::kAnyReach);
    if (place) post = selector_.post_at(enemy, *place);
  } else if (move == kFar || !post) {
    post = selector_.draw(enemy, random_);
  } else {
    const int quarters =
        scenario_->archetypes[enemy.archetype].def.falls ? 2 : random_.between(1, 3);
    post = selector_.post_at(enemy, post->place, wrapped(post->facing + quarters * kQuarterTurn));
  }
}

// Raises or lowers the weight of one state, chosen at random.
void Candidates::mutate_weights(const Enemy& enemy, std::vector<Fraction>& weights) {
  const Chart& chart = chart_of(enemy);
  const std::vector<int> states = drawn_states(chart);
  weights.resize(chart.states.size(), kWhole);
  Fraction& chosen = weights[states[random_.below(static_cast<int>(states.size()))]];
  const int step = kStateWeightSteps[random_.below(kStateWeightSteps.size())];
  chosen = random_.chance(kWhole / 2) ? chosen * step : chosen / step;
  Fraction most = 1;
  for (const int state : states) most = std::max(most, weights[state]);
  for (const int state : states) {
    const auto scaled = static_cast<Fraction>(std::int64_t{weights[state]} * kWhole / most);
    weights[state] = std::max(kMinStateWeight, scaled);
  }
  if (std::ranges::min(weights) == kWhole) weights.clear();
}

}  // namespace peril
