#include "study/learn/candidates.h"

#include <set>

namespace peril {
namespace {

constexpr std::array kSpacings{1, PlanStyle().spacing, 6};  // cells
constexpr int kFarDraws = 3;
constexpr int kNearDraws = 4;
constexpr int kNearCells = 3;
constexpr int kFavourDraws = 6;
constexpr int kFavourStep = 4;  // times
// So that a boss keeps every attack that its designer gave it.
constexpr Share kLeastFavour = kWhole / 16;

// The states that take part in a weighted draw.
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

void offer(std::vector<Lessons>& list, std::vector<Orders> orders) {
  if (std::ranges::find(list, orders, &Lessons::orders) != list.end()) return;
  list.push_back({list.front().lore, std::move(orders), list.front().dread});
}

}  // namespace

std::vector<int> Candidates::learners() const {
  std::vector<int> numbers;
  for (const Enemy& enemy : scenario_->enemies) {
    const bool has_choices = planner_.can_move(enemy) || planner_.can_read_heat(enemy) ||
                             !drawn_states(program_of(enemy).chart()).empty();
    if (planner_.can_learn(enemy) && has_choices) numbers.push_back(enemy.number);
  }
  return numbers;
}

std::vector<Lessons> Candidates::for_team(const Lessons& now) {
  std::vector<Lessons> list{now};
  const auto offer_plan = [&](PlanStyle style) {
    std::vector<Orders> orders = now.orders;
    planner_.replan(learners(), orders, style);
    offer(list, std::move(orders));
  };
  offer_plan({});
  for (const int spacing : kSpacings) offer_plan({spacing, true});
  for (const bool reads_heat : {false, true}) {
    std::vector<Orders> orders = now.orders;
    for (const int index : learners())
      orders[index].reads_heat = reads_heat && planner_.has_use_for_heat(scenario_->enemies[index]);
    offer(list, std::move(orders));
  }
  return list;
}

std::vector<Lessons> Candidates::for_enemy(const Lessons& now, int index) {
  const Enemy& enemy = scenario_->enemies[index];
  std::vector<Lessons> list{now};
  const auto offer_with = [&](const auto& change) {
    std::vector<Orders> orders = now.orders;
    change(orders[index]);
    offer(list, std::move(orders));
  };
  if (planner_.can_move(enemy)) {
    for (const std::optional<Post>& post : posts_for(enemy, now.orders))
      offer_with([&](Orders& orders) { orders.post = post; });
  }
  if (planner_.has_use_for_heat(enemy))
    offer_with([](Orders& orders) { orders.reads_heat = !orders.reads_heat; });
  for (int draw = 0; draw < kFavourDraws; ++draw)
    offer_with([&](Orders& orders) { orders.favours = other_favours(enemy, orders.favours); });
  return list;
}

// No post at all is among them: the designer's own place may be the best.
std::vector<std::optional<Post>> Candidates::posts_for(const Enemy& enemy,
                                                       const std::vector<Orders>& orders) {
  std::vector<std::optional<Post>> posts{std::nullopt};
  for (const int spacing : kSpacings) {
    if (explores_ && spacing != PlanStyle().spacing) continue;
    std::vector<Orders> replanned = orders;
    planner_.replan({enemy.number}, replanned, {spacing, true});
    posts.push_back(replanned[enemy.number].post);
  }
  if (!explores_) return posts;
  const std::optional<Post>& own = orders[enemy.number].post;
  for (int draw = 0; draw < kFarDraws; ++draw) posts.push_back(planner_.draw(enemy, random_));
  for (int draw = 0; draw < kNearDraws; ++draw)
    posts.push_back(planner_.draw(enemy, random_, own ? own->place : enemy.start, kNearCells));
  if (own) {
    const bool falls = scenario_->breeds[enemy.breed].build.falls;
    const int quarters = falls ? 2 : random_.between(1, 3);
    posts.emplace_back(
        planner_.post_at(enemy, own->place, wrapped(own->facing + quarters * kQuarterTurn)));
  }
  return posts;
}

// One state is drawn more often, or less.
std::vector<Share> Candidates::other_favours(const Enemy& enemy, std::vector<Share> favours) {
  const Chart& chart = program_of(enemy).chart();
  const std::vector<int> states = drawn_states(chart);
  if (states.empty()) return favours;
  favours.resize(chart.states.size(), kWhole);
  Share& chosen = favours[states[random_.below(static_cast<int>(states.size()))]];
  chosen = random_.chance(kWhole / 2) ? chosen * kFavourStep : chosen / kFavourStep;
  Share most = 1;
  for (const int state : states) most = std::max(most, favours[state]);
  for (const int state : states) {
    favours[state] =
        std::max(kLeastFavour, static_cast<Share>(std::int64_t{favours[state]} * kWhole / most));
  }
  if (std::ranges::min(favours) == kWhole) favours.clear();
  return favours;
}

}  // namespace peril
