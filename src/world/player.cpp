#include "world/player.h"

#include "world/moves.h"
#include "world/reach.h"

namespace peril {
namespace {

void move_in_side_view(World& world, const Abilities& abilities, const Input& input) {
  const Grid& grid = world.grid();
  Actor& player = world.player();
  const Fixed across =
      input.go_to ? offset_to(player, *input.go_to).x : sign(input.move.x) * abilities.speed;
  player.face(Vec{across, 0});
  move_by(world, player, {std::clamp(across, -abilities.speed, abilities.speed), 0});

  Flight& flight = player.flight;
  const int downward = sign(input.move.y);
  const bool has_footing = flight.grounded || flight.climbing;
  flight.climbing = (flight.climbing || downward != 0) && grid.has(kLadder) &&
                    can_climb(grid, player.body, downward > 0);
  if (input.jump && has_footing) flight = {-abilities.jump_speed};
  if (flight.climbing) {
    climb(grid, downward * abilities.speed, player.body, flight);
  } else {
    fall(grid, world.stage().gravity, player.body, flight);
  }
  if (input.go_to && input.go_to->x == player.position().x && flight.grounded)
    player.headway = Headway::arrived;
}

}  // namespace

Fixed top_speed(const Abilities& abilities, const Stage& stage) {
  return std::max({abilities.speed, abilities.jump_speed, stage.gravity.top_speed});
}

void steer_player(World& world, const Abilities& abilities, const Input& input) {
  if (world.player().build->falls) {
    move_in_side_view(world, abilities, input);
  } else if (input.go_to) {
    move_along_path(world, world.player(), *input.go_to, abilities.speed);
  }
}

bool attack_nearest_foe(World& world, Combat& combat, const Attack& attack) {
  Actor& player = world.player();
  const Actor* foe = world.nearest(player, [&](const Actor& other) {
    return other.is_fighter() && other.team != player.team &&
           is_in_reach(world.grid(), player.body.box(), other.body.box(), attack.reach);
  });
  if (!foe) return false;
  const Word cause = world.stage().causes.attack;
  player.face(foe->position() - player.position());
  if (!attack.shot) {
    combat.strike({.shape = Strike::Shape::aimed,
                   .attacker = kPlayer,
                   .damage = player.damage,
                   .cause = cause,
                   .victim = foe->slot});
  } else if (Actor* shot = world.spawn(player, *attack.shot, player.position())) {
    shot->cause = cause;
  }
  return true;
}

}  // namespace peril
