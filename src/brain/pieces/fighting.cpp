#include "brain/pieces/common.h"
#include "nav/sight.h"
#include "world/reach.h"

namespace peril {
namespace {

using Optional = std::optional<std::int32_t>;

Field damage_field() { return {"damage", Type::count, kOptional, "By default, the body's."}; }

Strike strike_by(const Turn& turn, Strike::Shape shape, Optional damage, Optional cause,
                 Word usual_cause) {
  const Actor& self = *turn.self;
  return {shape,
          self.slot,
          damage.value_or(self.damage),
          cause.value_or(self.cause != kNoWord ? self.cause : usual_cause),
          self.state,
          self.position(),
          self.facing};
}

}  // namespace

std::vector<Piece> fighting_pieces() {
  return {
      piece(
          "health_below", "The target's health is under this share of its full health.",
          {{"share", Type::fraction, kRequired, "Of full health."},
           target_field("Whose.", R"("self")")},
          [](Turn& turn, Share share, Place place) {
            const auto target = place.find();
            if (!target || !target->actor) return false;
            const Actor& actor = *target->actor;
            turn.note("health", Type::count, [&] { return actor.health; });
            return std::int64_t{actor.health} * kWhole < std::int64_t{share} * actor.build->health;
          },
          Piece::kWatches | Piece::kInward),

      piece(
          "was_hurt", "It lost health in the tick before.", {},
          [](Turn& turn) {
            return turn.self->hurt_at > 0 && turn.self->hurt_at == turn.world.tick() - 1;
          },
          Piece::kWatches | Piece::kInward),

      piece(
          "in_reach", "A `strike` of this reach would get to the target, whichever way it faces.",
          {{"reach", Type::length, kRequired, "From its box to the target's."}, target_field()},
          [](Turn& turn, Fixed reach, Place place) {
            const auto target = place.find();
            if (!target) return false;
            const Box own = turn.self->body.box();
            turn.note("gap", Type::length, [&] { return length(gap_between(own, target->box())); });
            return is_in_reach(turn.world.grid(), own, target->box(), reach);
          },
          Piece::kWatches),

      piece(
          "strike",
          "Hits every foe in reach in front of it, not through walls. The usual cause is `melee`.",
          {{"reach", Type::length, kRequired, "From its box to theirs."},
           arc_field("arc", "180"),
           damage_field(),
           cause_field()},
          [](Turn& turn, Fixed reach, Angle arc, Optional damage, Optional cause) {
            Strike strike = strike_by(turn, Strike::Shape::swing, damage, cause,
                                      turn.world.stage().causes.melee);
            strike.reach = reach;
            strike.spread = arc;
            turn.combat.strike(strike);
          },
          Piece::kDeed | Piece::kQueues),

      piece(
          "blast", "Hits every foe in a circle, not through walls. The usual cause is `blast`.",
          {{"radius", Type::length, kRequired, "To their boxes."},
           target_field("Its centre.", R"("self")"),
           damage_field(),
           cause_field()},
          [](Turn& turn, Fixed radius, Place place, Optional damage, Optional cause) {
            const auto target = place.find();
            if (!target) return;
            Strike strike = strike_by(turn, Strike::Shape::blast, damage, cause,
                                      turn.world.stage().causes.blast);
            strike.origin = target->position;
            strike.reach = radius;
            turn.combat.strike(strike);
          },
          Piece::kDeed | Piece::kQueues),

      piece(
          "beam",
          "Hits every foe along a line from its centre, for this tick. The usual cause is `beam`.",
          {{"width", Type::length, R"("0.25 tiles")", "Across the line."},
           {"range", Type::length, "100000", "Its greatest length."},
           {"direction", Type::direction, kOptional, "By default, the way it faces."},
           {"through_walls", Type::flag, "false", "Walls do not stop it."},
           damage_field(),
           cause_field()},
          [](Turn& turn, Fixed width, Fixed range, Optional direction, bool through_walls,
             Optional damage, Optional cause) {
            Strike strike =
                strike_by(turn, Strike::Shape::beam, damage, cause, turn.world.stage().causes.beam);
            strike.facing = direction.value_or(strike.facing);
            strike.spread = width;
            const Vec end = strike.origin + heading_of(strike.facing).times(range);
            strike.reach =
                through_walls
                    ? range
                    : rounded(range *
                              first_wall(turn.world.grid(), strike.origin, end).value_or(1));
            turn.combat.strike(strike);
          },
          Piece::kDeed | Piece::kQueues | Piece::kLasts | Piece::kShoots),

      piece("harmful", "Sets whether touching it hurts, until it is set again.",
            {{"on", Type::flag, "true", "False makes it harmless."}},
            [](Turn& turn, bool on) { turn.self->harmful = on; }),

      piece(
          "heal", "Gains health, up to its full health. The dead stay dead.",
          {{"by", Type::count, "1", "How much."}},
          [](Turn& turn, std::int32_t by) {
            Actor& self = *turn.self;
            if (self.alive()) self.health = std::min(self.health + by, self.build->health);
            turn.mind->lull.end();
          },
          Piece::kDeed),
  };
}

}  // namespace peril
