#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "analysis/phrase.h"
#include "core/text.h"
#include "learn/edits.h"
#include "learn/post_selector.h"
#include "learn/suggest/proposals.h"
#include "validate/explain.h"

namespace peril {
namespace {

constexpr std::array kMoveReaches{2, 4, 8, 16};  // cells
// A new enemy is tried on quiet ground first, and then on ever busier ground.
constexpr std::array kSharesOfTraffic{0.15, 0.3, 0.5, 0.75, 1.0};
constexpr std::size_t kMaxEnemiesTried = 8;
constexpr std::size_t kLargestGroup = 6;
constexpr std::size_t kMaxKindsAdded = 2;
constexpr double kSizeOfAMove = 1;
constexpr double kSizeOfAMovedTile = 0.06;
constexpr double kSizeOfARemoval = 2;
constexpr double kSizeOfAnAddition = 2.5;
constexpr double kPromiseOfAGroup = 0.5;  // beside the sum of its members' tolls
constexpr double kPromiseOfMovingIn = 0.2;
constexpr double kPromiseOfAdding = 0.3;

class EnemyProposer {
 public:
  explicit EnemyProposer(const LevelSurvey& survey)
      : survey_(&survey), selector_(survey.scenario(), *survey.influence) {
    const Scenario& scenario = survey.scenario();
    for (const Enemy& enemy : scenario.enemies) {
      if (def_of(enemy).team != scenario.world_def.player && !survey.locks->holds(name_of(enemy)) &&
          !survey.locks->holds(box_at(enemy, enemy.start)))
        foes_.push_back(&enemy);
    }
    std::ranges::stable_sort(foes_, std::greater<>(),
                             [&](const Enemy* enemy) { return survey.toll_of(*enemy); });
  }

  Proposals easier() {
    Proposals proposals;
    Proposal group;
    std::vector<const Enemy*> removed;
    for (const Enemy* enemy : std::span(foes_).first(std::min(foes_.size(), kMaxEnemiesTried))) {
      const double toll = survey_->toll_of(*enemy);
      if (toll == 0) break;
      Proposal& own = proposals.emplace_back(Proposal{moves(*enemy), toll});
      if (is_goal(*enemy)) continue;
      own.steps.push_back(removal({enemy}));
      if (removed.size() == kLargestGroup) continue;
      removed.push_back(enemy);
      group.promise += kPromiseOfAGroup * toll;
      if (removed.size() > 1) group.steps.push_back(removal(removed));
    }
    proposals.push_back(std::move(group));
    return proposals;
  }

  // The enemies that do least are moved, and those that do most are copied.
  Proposals harder() {
    Proposals proposals;
    for (const Enemy* enemy : std::span(foes_).last(std::min(foes_.size(), kMaxEnemiesTried)))
      proposals.push_back({moves(*enemy), kPromiseOfMovingIn * (1 - survey_->toll_of(*enemy))});
    std::set<StringId> kinds;
    for (const Enemy* enemy : foes_) {
      if (kinds.size() < kMaxKindsAdded && can_be_placed(*enemy) && !is_goal(*enemy) &&
          kinds.insert(def_of(*enemy).kind).second)
        proposals.push_back({additions(*enemy), kPromiseOfAdding});
    }
    return proposals;
  }

 private:
  const ActorDef& def_of(const Enemy& enemy) const {
    return survey_->scenario().archetypes[enemy.archetype].def;
  }
  const std::string& name_of(const Enemy& enemy) const {
    return survey_->scenario().text(enemy.name);
  }
  Box box_at(const Enemy& enemy, Vec place) const { return Box::around(place, def_of(enemy).half); }
  bool can_be_placed(const Enemy& enemy) const { return def_of(enemy).posting != Posting::none; }

  // To remove an enemy that must be defeated would change the goal, and not the way to it.
  bool is_goal(const Enemy& enemy) const {
    return std::ranges::any_of(survey_->scenario().goal, [&](const GoalStep& step) {
      return step.kind == GoalStep::Kind::defeat && step.members.size() == 1 &&
             step.members.front() == enemy.number + 1;
    });
  }

  // A move by whole cells keeps the enemy on the editor's grid, unless that is on the player's
  // start.
  Vec shift_to(const Enemy& enemy, Vec place) const {
    const GridLayout& layout = survey_->layout();
    const Vec by = layout.box(layout.nearest_cell(place)).low -
                   layout.box(layout.nearest_cell(enemy.start)).low;
    const Box box = box_at(enemy, enemy.start + by);
    const auto covers = [&](Vec start) {
      return box.overlaps(Box::around(start, survey_->scenario().player.def.half));
    };
    return std::ranges::any_of(survey_->scenario().player.starts, covers) ? place - enemy.start
                                                                          : by;
  }

  std::vector<Change> moves(const Enemy& enemy) {
    std::vector<Change> steps;
    Vec last;
    for (const int reach : kMoveReaches) {
      const std::optional<Vec> place =
          can_be_placed(enemy)
              ? selector_.place_threatening(enemy, survey_->is_easing ? 0 : 1, reach)
              : std::nullopt;
      const Vec by = place ? shift_to(enemy, *place) : Vec{};
      if (by == Vec{} || std::exchange(last, by) == by) continue;
      const Vec to = enemy.start + by;
      const double tiles = 1.0 * length(by) / survey_->layout().cell_size().x;
      steps.push_back(
          {Change::Kind::move_enemy,
           fmt::format("move {} to {}", name_at(name_of(enemy), enemy.start), place_text(to)),
           kSizeOfAMove + kSizeOfAMovedTile * tiles,
           {name_of(enemy)},
           {box_at(enemy, enemy.start), box_at(enemy, to)},
           {ways_to_move(*survey_->loaded, name_of(enemy), by)},
           [to, near = squared(survey_->layout().cell_size().x)](const Scenario& /*before*/,
                                                                 const Scenario& edited) {
             return std::ranges::any_of(edited.enemies, [&](const Enemy& other) {
               return squared_length(other.start - to) < near;
             });
           }});
    }
    return steps;
  }

  Change removal(const std::vector<const Enemy*>& enemies) const {
    Change change{Change::Kind::remove_enemy};
    std::map<std::string, std::vector<std::string>> places;  // by entry
    for (const Enemy* enemy : enemies) {
      places[entry_of(name_of(*enemy))].push_back(place_text(enemy->start));
      change.size += kSizeOfARemoval;
      change.subjects.push_back(name_of(*enemy));
      change.areas.push_back(box_at(*enemy, enemy->start));
    }
    for (const std::string& name : change.subjects)
      change.parts.push_back(ways_to_remove(*survey_->loaded, "enemies", name));
    std::vector<std::string> texts;
    texts.reserve(places.size());
    for (const auto& [entry, own] : places)
      texts.push_back(fmt::format("{} at {}", in_quotes(entry), phrase::list(own, kLargestGroup)));
    change.text = "remove " + phrase::list(texts, kLargestGroup);
    return change;
  }

  Change addition(const Enemy& enemy, std::span<const Vec> places) const {
    const LoadedScenario& loaded = *survey_->loaded;
    const std::string& name = name_of(enemy);
    Change change{.kind = Change::Kind::add_enemy};
    std::vector<std::string> texts;
    for (const Vec place : places) {
      const Vec by = shift_to(enemy, place);
      texts.push_back(place_text(enemy.start + by));
      Ways& ways = change.parts.emplace_back();
      if (const Object* object = object_placing(loaded, name)) ways.push_back(copying(*object, by));
      Value entry = entry_placing(loaded, "enemies", name);
      entry.erase("id");
      entry.set("at", pixels_json(enemy.start + by));
      const std::string stem = fmt::format("{}_added_{}", entry_of(name), texts.size());
      ways.push_back(adding_entry(loaded, "enemies", stem, entry));
      change.size += kSizeOfAnAddition;
      change.areas.push_back(box_at(enemy, enemy.start + by));
    }
    change.text = fmt::format("add {} of {} at {}", places.size() == 1 ? "a copy" : "copies",
                              in_quotes(entry_of(name)), phrase::list(texts, kLargestGroup));
    change.subjects = {name};
    change.took_effect = [more = places.size()](const Scenario& before, const Scenario& after) {
      return after.enemies.size() == before.enemies.size() + more;
    };
    return change;
  }

  std::vector<Change> additions(const Enemy& enemy) {
    std::vector<Change> steps;
    std::vector<Vec> taken;
    for (const Enemy& other : survey_->scenario().enemies) taken.push_back(other.start);
    for (std::vector<Vec> places; places.size() < kLargestGroup; taken.push_back(places.back())) {
      places.emplace_back();
      for (const double share : kSharesOfTraffic) {
        const std::optional<Vec> place =
            selector_.place_threatening(enemy, share, PostSelector::kAnyReach, taken);
        if (!place) return steps;
        const bool is_new = std::exchange(places.back(), *place) != *place;
        if (is_new && std::ranges::count(taken, *place) == 0)
          steps.push_back(addition(enemy, places));
      }
      if (std::ranges::count(taken, places.back()) > 0) break;
    }
    return steps;
  }

  const LevelSurvey* survey_;
  PostSelector selector_;
  std::vector<const Enemy*> foes_;  // The deadliest is first.
};

}  // namespace

Proposals enemy_proposals(const LevelSurvey& survey) {
  EnemyProposer proposer(survey);
  return survey.is_easing ? proposer.easier() : proposer.harder();
}

}  // namespace peril
