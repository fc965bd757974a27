#pragma once

#include "learn/suggest/survey.h"

// Each of these proposes changes that would move the level the way that the survey asks for. None
// plays anything, and a change may still prove to be impossible.
namespace peril {

Proposals enemy_proposals(const LevelSurvey& survey);
Proposals hazard_proposals(const LevelSurvey& survey);
Proposals pit_proposals(const LevelSurvey& survey);
// Aids are cover, checkpoints and pickups that heal.
Proposals aid_proposals(const LevelSurvey& survey);
Proposals setting_proposals(const LevelSurvey& survey);

// Sorts the most promising first, and drops those without steps and all past `most`.
Proposals most_promising(Proposals proposals, std::size_t most);

// Returns the most promising of every sort, without what is locked.
Proposals all_proposals(const LevelSurvey& survey);

}  // namespace peril
