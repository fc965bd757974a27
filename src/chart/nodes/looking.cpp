#include "chart/learning_state.h"
#include "chart/nodes/define.h"
#include "collision/sight.h"
#include "world/hit_shapes.h"

namespace peril {
namespace {

void note_distance(const ChartContext& context, const Target& target) {
  context.note("distance", Type::length,
               [&] { return length(target.position - context.self->position()); });
}

bool is_facing(const ChartContext& context, const Actor& viewer, Vec point, Angle arc) {
  if (arc < kFullTurn)
    context.note("angle", Type::angle,
                 [&] { return turn_between(viewer.facing, angle_of(point - viewer.position())); });
  return is_within_arc(viewer.position(), viewer.facing, arc, point);
}

// The cheapest test comes first, since most of the time the target is far away.
bool sees(const ChartContext& context, const Target& target, Fixed range, Angle view) {
  const Actor& self = *context.self;
  note_distance(context, target);
  if (squared_length(target.position - self.position()) > squared(range) ||
      !is_facing(context, self, target.position, view))
    return false;
  const bool is_clear = line_is_clear(context.world.grid(), self.position(), target.position);
  context.note("line clear", Type::flag, [&] { return is_clear ? 1 : 0; });
  if (!is_clear || target.actor != &context.world.player()) return is_clear;
  if (context.learning) context.learning->sees_player = true;
  if (self.team != target.actor->team && !self.is_projectile)
    context.world.events().on_seen(context.world, self);
  return true;
}

Field range_field() { return {"range", Type::length, "100000", "From centre to centre."}; }

}  // namespace

std::vector<NodeDef> looking_nodes() {
  return {
      define_node(
          "sees", "The target is within range and view, with no wall between.",
          {range_field(), arc_field("view", "360"), target_field()},
          [](ChartContext& context, Fixed range, Angle view, Place place) {
            const auto target = place.find();
            return target && sees(context, *target, range, view);
          },
          NodeDef::kWatches | NodeDef::kLooks),

      define_node(
          "sees_player", "Short for `sees`, of the player.",
          {range_field(), arc_field("view", "360")},
          [](ChartContext& context, Fixed range, Angle view) {
            const Actor& player = context.world.player();
            return sees(context, {player.position(), &player}, range, view);
          },
          NodeDef::kWatches | NodeDef::kLooks),

      define_node(
          "hears",
          "The noise that the player makes in this tick reaches it, through walls too. An ally "
          "hears nothing.",
          {{"keenness", Type::fraction, "1", "It hears a noise at this share of its full range."}},
          [](ChartContext& context, Fraction keenness) {
            const Actor& player = context.world.player();
            const Fixed range = scaled(context.world.state().player.noise, keenness);
            note_distance(context, {player.position()});
            context.note("noise", Type::length, [&] { return range; });
            return range > 0 && context.self->team != player.team &&
                   squared_length(player.position() - context.self->position()) <= squared(range);
          },
          NodeDef::kWatches),

      define_node(
          "near", "The target is within a distance, whatever is between.",
          {{"within", Type::length, kRequired, "From centre to centre."}, target_field()},
          [](ChartContext& context, Fixed within, Place place) {
            const auto target = place.find();
            if (target) note_distance(context, *target);
            return target &&
                   squared_length(target->position - context.self->position()) <= squared(within);
          },
          NodeDef::kWatches),

      define_node(
          "touches", "Its box overlaps the target.", {target_field()},
          [](ChartContext& context, Place place) {
            const auto target = place.find();
            return target && target->box().overlaps(context.self->body.box());
          },
          NodeDef::kWatches),

      define_node(
          "in_zone", "The target overlaps a zone.",
          {{"zone", Type::zone, kRequired, "The area."}, target_field()},
          [](ChartContext& context, std::int32_t zone, Place place) {
            const auto target = place.find();
            return target && context.world.def().zones[zone].overlaps(target->box());
          },
          NodeDef::kWatches),

      define_node(
          "lies", "The target's centre is farther that way than its own: \"down\" means lower.",
          {{"direction", Type::axis, kRequired, "Which way."},
           {"by", Type::length, "0", "It must be more than this much farther."},
           target_field()},
          [](ChartContext& context, Angle direction, Fixed by, Place place) {
            const auto target = place.find();
            if (!target) return false;
            const Vec offset = target->position - context.self->position();
            const Vec unit = heading_of(direction).times(1);
            const Fixed farther = offset.x * unit.x + offset.y * unit.y;
            context.note("by", Type::length, [&] { return farther; });
            return farther > by;
          },
          NodeDef::kWatches),

      define_node(
          "faces", "It faces the target.", {arc_field("within", "10"), target_field()},
          [](ChartContext& context, Angle within, Place place) {
            const auto target = place.find();
            return target && is_facing(context, *context.self, target->position, within);
          },
          NodeDef::kWatches),

      define_node(
          "faced_by", "The target, an actor, faces it: a shot is coming, or the player is looking.",
          {{"within", Type::angle, "40",
            "The whole width of the arc, about the way the target faces.", 0},
           target_field()},
          [](ChartContext& context, Angle within, Place place) {
            const auto target = place.find();
            return target && target->actor &&
                   is_facing(context, *target->actor, context.self->position(), within);
          },
          NodeDef::kWatches),

      define_node(
          "exists",
          "There is such a target: a foe is left, a place was remembered, the route has not ended.",
          {target_field("Whom or where.", kRequired)},
          [](ChartContext& /*context*/, Place place) { return place.find().has_value(); },
          NodeDef::kWatches),
  };
}

}  // namespace peril
