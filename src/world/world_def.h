#pragma once

#include <memory>
#include <string>
#include <vector>

#include "collision/box_index.h"
#include "collision/grid.h"
#include "core/string_table.h"
#include "level/zone.h"
#include "nav/clearance_grid.h"
#include "world/actor.h"
#include "world/player_rules.h"
#include "world/prop.h"

namespace peril {

class NavGraph;

// The world's constant data, which is the same in every episode.
struct WorldDef {
  Grid grid;            // The grid with every door shut.
  int tick_rate = 30;   // ticks a second
  int touch_tests = 1;  // in a tick
  bool is_side_view = false;
  Gravity gravity;
  int hazard_damage = 1;
  std::optional<Vec> half_screen;  // Half the size of what the player is shown.
  PlayerRules player_rules;
  std::vector<Zone> zones;
  // Each leash has one of these, and so have the bodies that fly.
  std::vector<Grid> extra_grids;
  std::vector<ClearanceGrid> clearance_grids;
  std::vector<int> grid_of_clearance;
  std::vector<std::shared_ptr<const NavGraph>> nav_graphs;

  std::vector<Prop> props;
  std::vector<int> doors;  // The indices of the props that are doors.
  BoxIndex prop_index;     // This indexes every prop except the doors.
  BoxIndex door_index;
  // These two list props that move, and so are in no index. A platform has one box.
  std::vector<int> platforms;
  std::vector<int> moving_hazards;
  // A door opens within this distance, the player's longest step, so it never delays the player.
  Vec door_reach;
  // Some enemy has a team of its own, so enemies may hurt more than the player.
  bool has_rivals = false;

  StringTable strings;
  StringId player = strings.add("player");  // The player's name, and team.
  StringId enemy = strings.add("enemy");    // The default team.
  struct {
    StringId contact, hazard, fall, attack, melee, beam, blast, shot, stomp, crush;
  } causes{strings.add("contact"), strings.add("hazard"), strings.add("fall"),
           strings.add("attack"),  strings.add("melee"),  strings.add("beam"),
           strings.add("blast"),   strings.add("shot"),   strings.add("stomp"),
           strings.add("crush")};
  StringId asleep = strings.add("asleep");  // The state of an enemy that has yet to wake.

  // Returns the index of the clearance grid for a body of that size, adding the grid if needed.
  int clearance_for(Vec half, int grid_number = kLevelGrid);
  // The grid that such an actor moves on, with every door shut.
  const Grid& grid_for(const ActorDef& def) const {
    return def.grid == kLevelGrid ? grid : extra_grids[def.grid];
  }

  // The level with every door open, and without its platforms.
  Grid open_grid() const;
  std::string text(const ActorId& id) const;
};

}  // namespace peril
