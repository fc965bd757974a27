#include "brain/pieces/walking.h"
#include "brain/posts.h"
#include "brain/wits.h"
#include "nav/sight.h"

namespace peril {
namespace {

// How far a guess follows the traffic.
constexpr int kMostEscapeCells = 16;
// What the traffic of a step counts for, by how many eighths of a turn it takes.
constexpr std::array kTurnWeights{4, 3, 1};
// Ground with no traffic still counts for this, so that a guess there goes straight on.
constexpr Share kLeastTraffic = kWhole / 100;
// At the edge of its search, a place counts for this much less.
constexpr Share kFarthestDiscount = kWhole / 4;
constexpr int kElbowRoomCells = 3;
// One that only leans toward its post is there when it is this near.
constexpr int kNearPostCells = 2;

const Sightings* sightings_of(const Turn& turn) {
  const Wits* wits = turn.mind->wits;
  return wits && !wits->sightings.empty() ? &wits->sightings : nullptr;
}

bool has_heat(const Turn& turn) { return turn.mind->reads_heat || sightings_of(turn); }

// Heat gives no edge over a player who has only just come in.
bool is_cunning(const Turn& turn) {
  if (!has_heat(turn)) return false;
  const Lore& lore = *turn.mind->lore;
  return !lore.is_sanctuary(lore.frame().nearest_index(turn.world.player().position()));
}

// What it has seen for itself counts as much as the whole file.
Share heat_at(const Turn& turn, Sign sign, int cell) {
  const Share known = turn.mind->reads_heat ? turn.mind->lore->at(sign, cell) : 0;
  const Sightings* seen = sign == Sign::traffic ? sightings_of(turn) : nullptr;
  return seen ? std::max(known, seen->at(cell)) : known;
}

// The place that it heads for before the heat at large: its new post, or what it has seen.
std::optional<Vec> aim_of(const Turn& turn) {
  Wits* wits = turn.mind->wits;
  if (!wits) return std::nullopt;
  const Actor& self = *turn.self;
  const Fixed near = kNearPostCells * turn.world.grid().frame().cell_size().x;
  if (squared_length(offset_to(self, self.start)) <= squared(near)) wits->is_on_its_way = false;
  return wits->is_on_its_way ? self.start : wits->hottest_seen;
}

std::int64_t pull_of_next_cell(const Turn& turn, Angle direction) {
  const Actor& self = *turn.self;
  const Heading heading = heading_of(direction);
  const Vec cell = turn.world.grid().frame().cell_size();
  const Vec next = self.position() + Vec{heading.times(cell.x).x, heading.times(cell.y).y};
  const std::optional<Vec> aim = aim_of(turn);
  if (!aim) return turn.mind->reads_heat ? turn.mind->lore->lure().at(next) : 0;
  if (self.build->passage == kNoPassage) return -squared_length(next - *aim);
  Layout& layout = turn.world.layout_for(self.slot);
  const Passage& passage = layout.passages()[self.build->passage];
  const int from = passage.node_at(next);
  const int to = passage.node_at(*aim);
  if (!passage.connects(from, to)) return INT64_MIN;
  return -std::int64_t{layout.distances().reaching(self.build->passage, to, from)[from]};
}

// Where the player gets to by keeping to the beaten track, with no sharp turn.
Vec likely_escape(const Turn& turn, const Actor& player, Tick ticks) {
  const Grid& grid = turn.world.grid();
  const Frame& frame = grid.frame();
  const Vec tile = frame.cell_size();
  const Vec velocity{player.velocity.x, player.build->falls ? 0 : player.velocity.y};
  constexpr Angle kEighth = kQuarterTurn / 2;
  Angle way = (wrapped(angle_of(velocity)) + kEighth / 2) / kEighth * kEighth;
  Vec at = player.position();
  auto left = static_cast<Fixed>(
      std::min(std::int64_t{length(velocity)} * ticks, std::int64_t{kMostEscapeCells} * tile.x));
  const int most_eighths = player.build->falls ? 0 : static_cast<int>(kTurnWeights.size()) - 1;
  for (; left > 0; left -= tile.x) {
    std::int64_t best = 0;
    Angle best_way = way;
    for (int eighths = -most_eighths; eighths <= most_eighths; ++eighths) {
      const Vec next = at + heading_of(way + eighths * kEighth).times(tile.x);
      const std::int64_t appeal =
          std::int64_t{heat_at(turn, Sign::traffic, frame.nearest_index(next)) + kLeastTraffic} *
          kTurnWeights[std::abs(eighths)];
      if (appeal <= best || !line_is_clear(grid, at, next)) continue;
      best = appeal;
      best_way = way + eighths * kEighth;
    }
    if (best == 0) break;
    way = best_way;
    at = at + heading_of(way).times(std::min(left, tile.x));
  }
  return at;
}

// 0 with no friend near the place, up to a whole where one stands on it.
Share crowding_at(const Turn& turn, Vec place, Fixed room) {
  Fixed nearest = room;
  for (const Slot slot : turn.world.order()) {
    const Actor& other = turn.world.actor(slot);
    if (slot != turn.self->slot && other.is_fighter() && other.team == turn.self->team)
      nearest = std::min(nearest, length(other.position() - place));
  }
  return room == 0 ? 0 : static_cast<Share>(std::int64_t{room - nearest} * kWhole / room);
}

// Walks to the place that `worth(cell, place)` rates highest, above 0. It keeps to its choice for
// as long as it is asked in every tick. `chosen` holds the last such tick, plus 2, and the place.
template <class Worth>
void go_to_best(Turn& turn, Fixed speed, Fixed within, std::int32_t* chosen, Worth worth) {
  if (!has_heat(turn)) return;
  const Actor& self = *turn.self;
  const Tick tick = turn.world.tick();
  const PostRules rules(*turn.mind->lore, turn.world.grid(), turn.world.grid_for(*self.build),
                        turn.breeds[self.build->breed]);
  if (chosen[0] <= tick) {
    const Frame& frame = turn.world.grid().frame();
    const std::int64_t farthest = (within / frame.cell_size().x + 1) * std::int64_t{kStraightStep};
    std::int64_t best = 0;
    store_place(chosen, self.position());
    for_each_place(turn, within, [&](Vec place, PathCost cost) {
      if (self.build->falls) place.y = self.position().y;
      const std::int64_t value = worth(frame.nearest_index(place), place) *
                                 (kWhole - std::int64_t{kFarthestDiscount} * cost / farthest);
      if (value <= best || !rules.allows(place)) return;
      if (self.build->falls && !rules.shares_floor(self.position(), place)) return;
      best = value;
      store_place(chosen, place);
    });
  }
  chosen[0] = tick + 2;
  const Vec place{chosen[1], chosen[2]};
  if (offset_to(self, place) != Vec{}) walk_to(turn, Target{place}, speed);
}

// The place with most of a sign, less where enemies died, and apart from its friends.
void go_to_hottest(Turn& turn, Sign sign, Fixed speed, Fixed within, std::int32_t* chosen) {
  const Fixed room = kElbowRoomCells * turn.world.grid().frame().cell_size().x;
  go_to_best(turn, speed, within, chosen, [&](int cell, Vec place) -> std::int64_t {
    const Share heat = heat_at(turn, sign, cell);
    if (heat == 0) return 0;
    return std::int64_t{heat} * (kWhole - crowding_at(turn, place, room)) /
           (kWhole + heat_at(turn, Sign::losses, cell));
  });
}

void face_traffic(Turn& turn) {
  Actor& self = *turn.self;
  const Wits* wits = turn.mind->wits;
  const Fixed tile = turn.world.grid().frame().cell_size().x;
  if (wits && wits->has_post && squared_length(offset_to(self, self.start)) <= squared(tile))
    return self.face(wits->facing);
  if (!has_heat(turn)) return;
  const PostRules rules(*turn.mind->lore, turn.world.grid(), turn.world.grid(),
                        turn.breeds[self.build->breed]);
  self.face(rules.facing_at(self.position(),
                            [&](int cell) { return heat_at(turn, Sign::traffic, cell) + 1; }));
}

std::vector<Piece> heat_senses() {
  return {
      piece("is_cunning",
            "It has heat in this episode, from a file or from what it has seen, and the player is "
            "beyond `learning.keep_off`.",
            {}, [](Turn& turn) { return is_cunning(turn); }),

      known_as(Motif::by_lore,
               piece(
                   "hotter",
                   "After this turn it would be heading for more traffic than it is now; or first "
                   "for its post, if it has yet to get there.",
                   {{"turn", Type::angle, kRequired, "From the way it faces."}},
                   [](Turn& turn, Angle by) {
                     const Angle facing = turn.self->facing;
                     return turn.mind->lore &&
                            pull_of_next_cell(turn, facing + by) > pull_of_next_cell(turn, facing);
                   },
                   Piece::kSeeksPost | Piece::kFindsPaths)),

      piece(
          "heat_above", "The target's cell has more than this share of the hottest cell's heat.",
          {{"share", Type::fraction, kRequired, "Of the most in any cell."},
           {"of",
            Type::choice,
            R"("traffic")",
            "Where the player passed or died, where killers stood, or where enemies died.",
            {},
            {},
            {"traffic", "deaths", "posts", "losses"}},
           target_field("Whose cell.", R"("self")")},
          [](Turn& turn, Share share, std::int32_t sign, Place place) {
            const auto target = place.find();
            if (!target || !has_heat(turn)) return false;
            const Share heat = heat_at(turn, static_cast<Sign>(sign),
                                       turn.world.grid().frame().nearest_index(target->position));
            turn.note("heat", Type::fraction, [&] { return heat; });
            return heat > share;
          },
          Piece::kWatches),

      piece(
          "has_new_post",
          "It has a learned post, which is its \"@start\", and has yet to get there.", {},
          [](Turn& turn) {
            Wits* wits = turn.mind->wits;
            if (!wits || !wits->is_on_its_way) return false;
            wits->is_on_its_way = offset_to(*turn.self, turn.self->start) != Vec{};
            return wits->is_on_its_way;
          },
          Piece::kWatches | Piece::kSeeksPost),
  };
}

std::vector<Piece> heat_actions() {
  return {
      piece(
          "lie_in_wait",
          "Goes to the place nearby that the player passes most, apart from its friends.",
          {speed_field(), within_field()},
          [](Turn& turn, Fixed speed, Fixed within, Memory chosen) {
            go_to_hottest(turn, Sign::traffic, speed, within, chosen.cells);
          },
          kWalk | Piece::kMindsFriends),

      piece(
          "take_post",
          "Goes to the place nearby from which killers did best, apart from its friends.",
          {speed_field(), within_field()},
          [](Turn& turn, Fixed speed, Fixed within, Memory chosen) {
            go_to_hottest(turn, Sign::posts, speed, within, chosen.cells);
          },
          kWalk | Piece::kMindsFriends),

      piece(
          "avoid_losses", "Goes to the nearest ground where few enemies died.",
          {speed_field(), within_field()},
          [](Turn& turn, Fixed speed, Fixed within, Memory chosen) {
            go_to_best(turn, speed, within, chosen.cells, [&](int cell, Vec /*place*/) {
              return std::int64_t{kWhole} - heat_at(turn, Sign::losses, cell);
            });
          },
          kWalk),

      piece(
          "spread_out", "Goes to the nearest place that is well apart from its friends.",
          {speed_field(), {"apart", Type::length, R"("3 tiles")", "From centre to centre."}},
          [](Turn& turn, Fixed speed, Fixed apart, Memory chosen) {
            go_to_best(turn, speed, apart, chosen.cells, [&](int /*cell*/, Vec place) {
              return std::int64_t{kWhole} - crowding_at(turn, place, apart);
            });
          },
          kWalk | Piece::kMindsFriends),

      piece("face_traffic",
            "Faces the way from which the player is likely to come. At a learned post, that is the "
            "post's own way.",
            {}, [](Turn& turn) { face_traffic(turn); }),

      piece("guess_escape",
            "Keeps where the player is likely to be soon, by the way that players ran before. "
            "Unless it `is_cunning`, and of any other target, that is where it is now.",
            {{"into", Type::place_variable, kRequired, "Where to keep it."},
             {"in", Type::time, R"("0.5 s")", "How far ahead."},
             target_field("Of whom.")},
            [](Turn& turn, Memory into, Tick ticks, Place place) {
              const auto target = place.find();
              if (!target) return store_place(into.cells, std::nullopt);
              const bool can_guess = target->actor == &turn.world.player() && is_cunning(turn);
              store_place(into.cells, can_guess ? likely_escape(turn, *target->actor, ticks)
                                                : target->position);
            }),
  };
}

}  // namespace

std::vector<Piece> heat_pieces() {
  std::vector<Piece> pieces = heat_senses();
  std::ranges::move(heat_actions(), std::back_inserter(pieces));
  for (Piece& piece : pieces) {
    // An enemy can have a post without reading the heat.
    if (piece.name != "has_new_post") piece.traits |= Piece::kReadsHeat;
  }
  return pieces;
}

}  // namespace peril
