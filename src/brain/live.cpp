#include "brain/live.h"

#include <utility>

#include "brain/posts.h"
#include "brain/wits.h"
#include "nav/sight.h"
#include "world/moves.h"

namespace peril {
namespace {

// An enemy whose chart never looks still knows of a player who brushes past.
constexpr int kBrushCells = 2;
constexpr int kElbowRoomCells = 2;

bool is_brushed_by_player(const Turn& turn) {
  if (turn.mind->program->sight_range() > 0) return false;
  const Vec self = turn.self->position();
  const Vec player = turn.world.player().position();
  const Fixed brush = kBrushCells * turn.world.grid().frame().cell_size().x;
  return squared_length(player - self) <= squared(brush) &&
         line_is_clear(turn.world.grid(), self, player);
}

bool is_taken(const Turn& turn, Vec place) {
  const Fixed room = kElbowRoomCells * turn.world.grid().frame().cell_size().x;
  return std::ranges::any_of(turn.world.order(), [&](Slot slot) {
    const Actor& other = turn.world.actor(slot);
    return slot != turn.self->slot && other.is_fighter() && other.team == turn.self->team &&
           squared_length(other.start - place) < squared(room);
  });
}

std::optional<Vec> best_place_seen(const Turn& turn, const PostRules& rules) {
  const Actor& self = *turn.self;
  std::optional<Vec> best;
  Tick most = 0;
  for (const auto [cell, ticks] : turn.mind->wits->sightings.entries()) {
    const std::optional<Vec> place = ticks > most ? rules.place_in(cell) : std::nullopt;
    if (!place || is_taken(turn, *place)) continue;
    const bool is_in_reach = self.build->falls ? rules.shares_floor(self.position(), *place)
                                               : has_path(turn.world.layout_for(self.slot),
                                                          *self.build, self.position(), *place);
    if (!is_in_reach) continue;
    best = place;
    most = ticks;
  }
  return best;
}

void move_post(Turn& turn) {
  Wits& wits = *turn.mind->wits;
  Actor& self = *turn.self;
  const PostRules rules(*wits.lore, turn.world.grid(), turn.world.grid_for(*self.build),
                        turn.breeds[self.build->breed]);
  const std::optional<Vec> place = best_place_seen(turn, rules);
  if (!place) return;
  wits.hottest_seen = place;
  if (self.build->posting == Posting::none || *place == self.start) return;
  self.start = *place;
  wits.has_post = wits.is_on_its_way = true;
  wits.facing = rules.facing_at(*place, [&](int cell) { return wits.sightings.at(cell) + 1; });
  wits.own_route = rules.beat_through(*place, wits.facing);
  wits.route = rules.keeps_a_route() ? wits.own_route : std::span<const Vec>();
  turn.mind->waypoint = 0;
}

}  // namespace

void learn_from_sight(Turn& turn) {
  Wits& wits = *turn.mind->wits;
  const bool sees = std::exchange(wits.sees_player, false) || is_brushed_by_player(turn);
  const int cell = wits.lore->frame().nearest_index(turn.world.player().position());
  if (sees && !wits.lore->is_sanctuary(cell)) wits.sightings.add(cell);
  if (wits.saw_player && !sees) move_post(turn);
  wits.saw_player = sees;
}

}  // namespace peril
