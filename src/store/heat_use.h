#pragma once

#include "scenario/scenario_file.h"
#include "sim/policy.h"
#include "store/heat_file.h"

namespace peril {

// Gives a heat file to both the enemies and the bot. Heat from another level is an InputError.
void use_heat_file(LoadedScenario& loaded, const Path& path);

// The same, but a plan that no search has tried is tried first, and only what does not weaken the
// enemies is kept. The scenario's copy of the file then holds the outcome as learned, so that a
// stored run replays with no trial.
void use_heat_file_after_trial(LoadedScenario& loaded, const Path& path, int threads);

// Warns of enemies that should walk to a post, but whose charts never lead them there.
void warn_of_idle_posts(const Scenario& scenario, const LearnedPolicy& learned_policy,
                        Warnings& warnings);

NamedPolicy named_policy_of(const EnemyPolicy& policy, const Scenario& scenario,
                            const Enemy& enemy);

Learned learned_of(const LearnedPolicy& policy, const Scenario& scenario, Counts avoided_deaths);

}  // namespace peril
