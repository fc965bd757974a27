#pragma once

#include <memory>
#include <vector>

#include "learn/race.h"
#include "learn/suggest/change.h"

namespace peril {

// The level with some changes made, and the episodes that it has played.
class EditedLevel {
 public:
  struct Made {
    const Change* change;
    bool is_in_level;  // If false, a part of it is in the scenario alone.
  };

  // This is the level as it is. All that is passed to an edited level must outlive it.
  EditedLevel(const LoadedScenario& original, Evaluator& evaluator, std::uint64_t seed,
              Results played);
  EditedLevel(const EditedLevel&) = delete;
  EditedLevel& operator=(const EditedLevel&) = delete;

  // Makes one more change, in the first way that works. Returns null if every way fails, gives the
  // scenario a new warning, or leaves its goal out of reach.
  std::unique_ptr<EditedLevel> with(const Change& change) const;

  const std::vector<Made>& changes() const { return changes_; }
  double size() const;
  // The least comes first. It is the size, less a credit for mending the level's worst obstacles.
  double rank() const;
  // Whether a change concerns an enemy, a thing or a place that one of these does too.
  bool clashes_with(const Change& change) const;
  WorkingCopy working_copy() const { return WorkingCopy(*original_, edits_); }
  Entrant& entrant() { return entrant_; }
  const Results& results() const { return entrant_.results(); }

 private:
  bool is_sound(const LoadedScenario& edited) const;
  std::shared_ptr<const Scenario> scenario() const;

  const LoadedScenario* original_;
  Evaluator* evaluator_;
  std::uint64_t seed_;
  std::vector<Made> changes_;
  std::vector<Edit> edits_;
  // A large level has none, and is loaded anew for each batch to save memory.
  std::shared_ptr<const Scenario> scenario_;
  Entrant entrant_;
};

}  // namespace peril
