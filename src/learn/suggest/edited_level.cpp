#include "learn/suggest/edited_level.h"

#include <algorithm>
#include <utility>

#include "learn/edits.h"
#include "validate/validate.h"

namespace peril {
namespace {

constexpr int kLargestLevelKept = 256 * 256;  // cells
constexpr double kCreditOfAllToll = 6;        // in the units of a change's size

}  // namespace

EditedLevel::EditedLevel(const LoadedScenario& original, Evaluator& evaluator, std::uint64_t seed,
                         Results played)
    : original_(&original),
      evaluator_(&evaluator),
      seed_(seed),
      entrant_(
          [this](std::int64_t first, std::int64_t episodes) {
            return evaluator_->play(*scenario(), nullptr, seed_, episodes, first);
          },
          std::move(played)) {}

std::shared_ptr<const Scenario> EditedLevel::scenario() const {
  if (edits_.empty()) return {scenario_, &original_->scenario};
  return scenario_ ? scenario_ : std::make_shared<const Scenario>(working_copy().load().scenario);
}

// The goal check can be wrong, as about a bounce on an enemy. A win shows that it is.
bool EditedLevel::is_sound(const LoadedScenario& edited) const {
  if (edited.warnings.size() > original_->warnings.size()) return false;
  if (edited.scenario.goal.empty() || goal_obstacles(edited.scenario).empty()) return true;
  const auto is_won = [](const Result& result) { return result.measures[Measure::won] > 0; };
  return std::ranges::any_of(results(), is_won) && !goal_obstacles(original_->scenario).empty();
}

std::unique_ptr<EditedLevel> EditedLevel::with(const Change& change) const {
  std::size_t attempts = 0;
  for (const Ways& ways : change.parts) attempts = std::max(attempts, ways.size());
  const WorkingCopy before = working_copy();
  const std::shared_ptr<const Scenario> scenario_before = scenario();
  for (std::size_t skipped = 0; skipped < attempts; ++skipped) {
    auto next = std::make_unique<EditedLevel>(*original_, *evaluator_, seed_, Results());
    next->edits_ = edits_;
    next->changes_ = changes_;
    Made& made = next->changes_.emplace_back(Made{&change, true});
    WorkingCopy after = before;
    for (const Ways& ways : change.parts) {
      const Edit* edit =
          after.apply_first(std::span(ways).subspan(std::min(skipped, ways.size() - 1)));
      if (!edit) return nullptr;
      next->edits_.push_back(*edit);
      made.is_in_level = made.is_in_level && edit->in_level;
    }
    try {
      LoadedScenario edited = after.load();
      if (change.took_effect && !change.took_effect(*scenario_before, edited.scenario)) continue;
      if (!changes_only(*scenario_before, edited.scenario, change.subjects)) continue;
      // Another way to make the same change would do the same harm.
      if (!is_sound(edited)) return nullptr;
      if (edited.scenario.world_def.grid.layout().size() <= kLargestLevelKept)
        next->scenario_ = std::make_shared<const Scenario>(std::move(edited.scenario));
      return next;
    } catch (const InputError&) {
      continue;
    }
  }
  return nullptr;
}

double EditedLevel::size() const {
  double sum = 0;
  for (const Made& made : changes_) sum += made.change->size;
  return sum;
}

double EditedLevel::rank() const {
  double toll = 0;
  for (const Made& made : changes_) toll = std::max(toll, made.change->toll);
  return size() - kCreditOfAllToll * std::min(1.0, toll);
}

bool EditedLevel::clashes_with(const Change& change) const {
  return std::ranges::any_of(changes_, [&](const Made& made) {
    const Change& own = *made.change;
    // A setting still applies to whichever of its enemies are not removed.
    const auto voids = [](const Change& removal, const Change& setting) {
      return removal.kind == Change::Kind::remove_enemy &&
             std::ranges::all_of(setting.subjects, [&](const std::string& name) {
               return std::ranges::count(removal.subjects, name) > 0;
             });
    };
    if (own.kind == Change::Kind::setting) return voids(change, own);
    if (change.kind == Change::Kind::setting) return voids(own, change);
    return std::ranges::find_first_of(own.subjects, change.subjects) != own.subjects.end() ||
           std::ranges::find_first_of(own.areas, change.areas, &Box::overlaps) != own.areas.end();
  });
}

}  // namespace peril
