#include "sim/omission.h"

#include "core/text.h"

namespace peril {
namespace {

Omission& named(std::vector<Omission>& omissions, const std::string& name) {
  const int index = index_named(omissions, name);
  return index >= 0 ? omissions[index] : omissions.emplace_back(Omission{name});
}

// Returns whether the goal asked for its defeat.
bool remove_enemy(Scenario& scenario, int index) {
  scenario.enemies.erase(scenario.enemies.begin() + index);
  const Slot slot = index + 1;
  bool was_wanted = false;
  for (GoalStep& step : scenario.goal) {
    if (step.kind != GoalStep::Kind::defeat) continue;
    std::erase(step.members, slot);
    for (int& member : step.members) member -= member > slot ? 1 : 0;
    was_wanted = was_wanted || step.count > std::ssize(step.members);
    step.count = std::min(step.count, static_cast<int>(step.members.size()));
  }
  return was_wanted;
}

}  // namespace

std::vector<Omission> omissions_of(const Scenario& scenario, bool by_entry) {
  std::vector<Omission> omissions;
  for (int index = 0; index < std::ssize(scenario.enemies); ++index) {
    const Enemy& enemy = scenario.enemies[index];
    const std::string& name = scenario.text(enemy.name);
    Omission& omission = named(omissions, by_entry ? entry_of(name) : name);
    omission.enemies.push_back(index);
    omission.places.push_back(enemy.start);
  }
  const Stage& stage = scenario.stage;
  for (int index = 0; index < std::ssize(stage.things); ++index) {
    const Thing& thing = stage.things[index];
    if (thing.damage == 0) continue;
    Omission& omission = named(omissions, scenario.text(thing.entry));
    omission.things.push_back(index);
    omission.places.push_back(thing.position);
  }
  if (stage.grid.has(kHazard) && stage.hazard_damage > 0) {
    Omission& omission = omissions.emplace_back(Omission{"hazard cells", {}, {}, true});
    const Frame& frame = stage.grid.frame();
    for (int index = 0; index < frame.size(); ++index) {
      if (stage.grid.is(frame.cell_at(index), kHazard))
        omission.places.push_back(frame.box(frame.cell_at(index)).centre());
    }
  }
  return omissions;
}

bool leave_out(Scenario& scenario, const Omission& omission) {
  bool changes_goal = false;
  for (std::size_t i = omission.enemies.size(); i-- > 0;)
    changes_goal = remove_enemy(scenario, omission.enemies[i]) || changes_goal;
  for (const int index : omission.things) {
    Thing& thing = scenario.stage.things[index];
    thing.damage = 0;
    thing.off = 0;
  }
  if (omission.is_hazard_cells) scenario.stage.hazard_damage = 0;
  if (auto* seeker = std::get_if<SeekerPlan>(&scenario.player.bot)) {
    seeker->course = nullptr;
    seeker->course = course_of(scenario);
  }
  return changes_goal;
}

}  // namespace peril
