#include "brain/pieces/walking.h"
#include "brain/program.h"
#include "nav/sight.h"
#include "world/moves.h"

namespace peril {
namespace {

enum Sight : std::uint8_t { kAnySight, kInSight, kHidden };

struct Search {
  Fixed within = 0;
  std::optional<Target> target;
  Sight sight = kAnySight;
  Fixed least = 0;
  std::optional<Fixed> most;
  bool at_random = false;

  bool accepts(const Grid& grid, Vec place) const {
    if (!target) return sight == kAnySight;
    const std::int64_t distance = squared_length(place - target->position);
    if (distance < squared(least) || (most && distance > squared(*most))) return false;
    return sight == kAnySight ||
           line_is_clear(grid, place, target->position) == (sight == kInSight);
  }
};

std::optional<Vec> find_place(Turn& turn, const Search& search) {
  std::optional<Vec> found;
  PathCost least = UINT32_MAX;
  std::int32_t candidates = 0;
  for_each_place(turn, search.within, [&](Vec place, PathCost cost) {
    if ((!search.at_random && cost >= least) || !search.accepts(turn.world.grid(), place)) return;
    if (search.at_random && turn.mind->random.below(++candidates) != 0) return;
    found = place;
    least = cost;
  });
  return found;
}

// It keeps to the place that it chose for as long as that one hides it.
void take_cover(Turn& turn, Fixed speed, const Target& threat, Fixed within, std::int32_t* chosen) {
  const Search search{within, threat, kHidden};
  const Vec kept{chosen[1], chosen[2]};
  const bool still_serves = chosen[0] != 0 &&
                            squared_length(kept - turn.self->position()) <= squared(within) &&
                            search.accepts(turn.world.grid(), kept);
  const std::optional<Vec> cover = still_serves ? kept : find_place(turn, search);
  store_place(chosen, cover);
  if (cover) walk_to(turn, Target{*cover}, speed);
}

}  // namespace

std::vector<Piece> path_pieces() {
  return {
      piece("arrived",
            "It is closer than this to the target. A body that falls measures along x alone.",
            {{"within", Type::length, R"("0.5 tiles")", "From its centre."},
             target_field("Where.", R"("waypoint")")},
            [](Turn& turn, Fixed within, Place place) {
              const auto target = place.find();
              if (!target) return false;
              const Vec offset = offset_to(*turn.self, target->position);
              turn.note("distance", Type::length, [&] { return length(offset); });
              return offset == Vec{} || squared_length(offset) < squared(within);
            }),

      piece(
          "has_path",
          "A body of its size has a path to the target. Always true of one that falls or ignores "
          "walls.",
          {target_field()},
          [](Turn& turn, Place place) {
            const auto target = place.find();
            return target && has_path(turn.world.layout_for(turn.self->slot), *turn.self->build,
                                      turn.self->position(), target->position);
          },
          Piece::kWatches | Piece::kFindsPaths),

      piece(
          "chase",
          "Follows a shortest path to the target, facing the way it goes. A body that falls walks "
          "along x, and stops at a ledge.",
          {speed_field(), target_field()},
          [](Turn& turn, Fixed speed, Place place) {
            walk_to(turn, place.find(), speed, place.is_variable());
          },
          kWalk),

      piece(
          "go_to", "The same as `chase`, for a place.",
          {speed_field(), target_field("Where.", R"("waypoint")")},
          [](Turn& turn, Fixed speed, Place place) { walk_to(turn, place.find(), speed); }, kWalk),

      piece(
          "flee",
          "Moves to where the path to the target is longer, and stands when it is cornered.",
          {speed_field(), target_field("From whom.")},
          [](Turn& turn, Fixed speed, Place place) {
            const Vec from = turn.self->position();
            if (const auto target = place.find())
              move_away(turn.world, *turn.self, target->position, speed);
            if (turn.self->position() != from) turn.note_move(from, speed);
          },
          kWalk),

      piece(
          "take_cover",
          "Goes to the nearest place that the target cannot see. It stands if there is none.",
          {speed_field(), target_field("From whom."), within_field()},
          [](Turn& turn, Fixed speed, Place place, Fixed within, Memory chosen) {
            if (const auto target = place.find())
              take_cover(turn, speed, *target, within, chosen.cells);
          },
          kWalk),

      piece(
          "find_place",
          "Looks for a place that it can walk to, and remembers it. If there is none, the variable "
          "is emptied.",
          {{"into", Type::place_variable, kRequired, "Where to keep it."},
           within_field(),
           {"pick",
            Type::choice,
            R"("nearest")",
            "Which of those that serve.",
            {},
            {},
            {"nearest", "random"}},
           {"sight",
            Type::choice,
            R"("any")",
            "Whether the target must be visible from it.",
            {},
            {},
            {"any", "clear", "blocked"}},
           {"at_least", Type::length, "0", "Its least distance from the target."},
           {"at_most", Type::length, kOptional, "Its greatest distance from the target."},
           target_field()},
          [](Turn& turn, Memory into, Fixed within, bool at_random, std::int32_t sight, Fixed least,
             std::optional<Fixed> most, Place place) {
            store_place(into.cells,
                        find_place(turn, {within, place.find(), static_cast<Sight>(sight), least,
                                          most, at_random}));
          },
          Piece::kFindsPaths),

      piece(
          "next_waypoint", "Takes the next waypoint of the chart's `route`.",
          {{"loop", Type::flag, "false", "After the last comes the first, instead of none."}},
          [](Turn& turn, bool loop) {
            const auto count = route_size(*turn.mind);
            turn.mind->waypoint = std::min(turn.mind->waypoint + 1, count);
            if (loop && turn.mind->waypoint == count) turn.mind->waypoint = 0;
          },
          Piece::kDeed),

      piece("first_waypoint", "Takes the first waypoint again.", {},
            [](Turn& turn) { turn.mind->waypoint = 0; }),
  };
}

}  // namespace peril
