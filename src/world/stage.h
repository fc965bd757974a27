#pragma once

#include <string>
#include <vector>

#include "core/words.h"
#include "level/box_index.h"
#include "level/grid.h"
#include "level/zone.h"
#include "nav/passage.h"
#include "world/actor.h"
#include "world/thing.h"

namespace peril {

// All that is the same in every episode, and that the world needs to know.
struct Stage {
  Grid grid;           // With every door shut.
  int tick_rate = 30;  // ticks a second
  bool is_side_view = false;
  Gravity gravity;
  int hazard_damage = 1;
  std::vector<Zone> zones;
  std::vector<Grid> pens;  // What bodies on a leash move by.
  std::vector<Passage> passages;
  std::vector<int> leash_of_passage;

  std::vector<Thing> things;
  std::vector<int> doors;  // Those of the things that are.
  BoxIndex thing_index;    // Of all but the doors.
  BoxIndex door_index;
  // A door opens when the player is a step from it, and so never holds the player up.
  Vec door_reach;
  // Some enemy has a team of its own, so enemies may hurt more than the player.
  bool has_rivals = false;

  Words words;
  Word player = words.add("player");  // The player's name, and team.
  Word enemy = words.add("enemy");    // The default team.
  struct {
    Word contact, hazard, fall, attack, melee, beam, blast, shot;
  } causes{words.add("contact"), words.add("hazard"), words.add("fall"),  words.add("attack"),
           words.add("melee"),   words.add("beam"),   words.add("blast"), words.add("shot")};

  // Adds the passage for a body of that size, unless one is there. Returns its place.
  int passage_for(Vec half, int leash = kNoLeash);
  // What it moves by, with every door shut.
  const Grid& grid_for(const Build& build) const {
    return build.leash == kNoLeash ? grid : pens[build.leash];
  }

  Grid open_grid() const;
  std::string text(const ActorId& id) const;
};

}  // namespace peril
