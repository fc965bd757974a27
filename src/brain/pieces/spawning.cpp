#include "brain/pieces/common.h"
#include "brain/program.h"

namespace peril {
namespace {

using Optional = std::optional<std::int32_t>;

// Stands for a setting that goes into the spawned actor's breed on loading.
struct Loaded {
  Loaded(std::int32_t /*unused*/) {}
};

// Where the target will be when a shot gets there, if it keeps on as it last moved.
Vec led(const Turn& turn, const Target& target, Fixed speed, Share lead) {
  // Only a foe's velocity is kept up to date in every tick.
  if (!target.actor || target.actor->team == turn.self->team || lead == 0) return target.position;
  const Vec velocity = target.actor->velocity;
  const Frame& frame = turn.world.grid().frame();
  Vec aim = target.position;
  for (int round = 0; round < 2; ++round) {
    const double ticks =
        static_cast<double>(length(aim - turn.self->position())) / speed * lead / kWhole;
    const auto ahead = [&](Fixed at, Fixed step, const Ruler& ruler) {
      return rounded(std::clamp<double>(at + step * ticks, ruler.origin(), ruler.end()));
    };
    aim = {ahead(target.position.x, velocity.x, frame.columns),
           ahead(target.position.y, velocity.y, frame.rows)};
  }
  return aim;
}

// The turn of one shot in a fan. A full circle has no ends, and so one gap more.
Angle fanned(int shot, int count, Angle spread) {
  if (spread == kFullTurn) return spread * shot / count;
  return count == 1 ? 0 : spread * shot / (count - 1) - spread / 2;
}

Field brain_field(std::string_view fallback) {
  return {"brain", Type::brain, fallback, "The chart that drives it."};
}
Field params_field() { return {"params", Type::any, kOptional, "For that chart."}; }
Field body_field() {
  return {"body", Type::any, kOptional,
          "Over that chart's `body`: size, health, damage, team and the rest."};
}

}  // namespace

std::vector<Piece> spawning_pieces() {
  return {
      piece(
          "shoot",
          "Fires projectiles from its centre: one, a fan or a ring. The usual cause is `shot`.",
          {{"speed", Type::speed, kRequired, "Of each shot.", 0.001},
           target_field("What it aims at; \"ahead\" fires the way it faces."),
           {"count", Type::count, "1", "How many.", 1, 360},
           {"spread", Type::angle, "0", "The whole width of the fan. 360 is a ring.", 0},
           {"lead", Type::fraction, "0", "At 1 it aims where a moving foe will be."},
           {"error", Type::angle, "0", "The aim is off by up to this much, either way.", 0},
           {"range", Type::length, kOptional, "How far a shot flies."},
           cause_field(),
           brain_field(R"("shot")"),
           params_field(),
           body_field()},
          [](Turn& turn, Fixed speed, Place place, std::int32_t count, Angle spread, Share lead,
             Angle error, Loaded /*range*/, Optional cause, std::int32_t breed, Loaded /*params*/,
             Loaded /*body*/) {
            const auto target = place.find();
            if (!target) return;
            Actor& self = *turn.self;
            const Vec offset = led(turn, *target, speed, lead) - self.position();
            const Angle miss = error > 0 ? turn.mind->random.between(-error, error) : 0;
            const Angle aim = (offset == Vec{} ? self.facing : angle_of(offset)) + miss;
            for (int i = 0; i < count; ++i) {
              Actor* shot = turn.world.spawn(self, turn.breeds[breed].build, self.position());
              if (!shot) continue;
              shot->face(aim + fanned(i, count, spread));
              shot->cause = cause.value_or(shot->cause);
            }
          },
          Piece::kDeed | Piece::kSpawns | Piece::kShoots),

      piece(
          "spawn",
          "Adds an actor that faces as it does, and acts right after it. Nothing is added where it "
          "would not fit.",
          {brain_field(kRequired),
           {"at", Type::place, R"("self")", "Where."},
           params_field(),
           body_field()},
          [](Turn& turn, std::int32_t breed, Place place, Loaded /*params*/, Loaded /*body*/) {
            if (const auto target = place.find())
              turn.world.spawn(*turn.self, turn.breeds[breed].build, target->position);
          },
          Piece::kDeed | Piece::kSpawns),

      piece(
          "has_spawned", "At least this many of the actors that it spawned are still in the world.",
          {{"at_least", Type::count, "1", "How many."},
           {"brain", Type::text, kOptional, "Only those with this brain count."}},
          [](Turn& turn, std::int32_t least, Optional brain) {
            const auto count = std::ranges::count_if(turn.world.order(), [&](Slot slot) {
              const Actor& other = turn.world.actor(slot);
              return other.owner == turn.self->slot && other.present &&
                     (!brain || other.build->brain == *brain);
            });
            turn.note("count", Type::count, [&] { return static_cast<std::int32_t>(count); });
            return count >= least;
          },
          Piece::kWatches),

      piece(
          "vanish", "Leaves the world. No death is logged.", {},
          [](Turn& turn) { turn.world.remove(*turn.self); }, Piece::kDeed | Piece::kEndsActor),
  };
}

}  // namespace peril
