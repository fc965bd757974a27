#include <utility>

#include "brain/pieces/common.h"
#include "brain/program.h"

namespace peril {
namespace {

// A number variable's argument lists its least value, its greatest and its Type.
void assign(const Turn& turn, const Argument& variable, std::int64_t value) {
  const auto kept = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(value, variable.list[0], variable.list[1]));
  if (std::exchange(turn.mind->memory[variable.variable], kept) != kept) turn.mind->lull.end();
}

std::int32_t look_at(const Turn& turn, const Argument& variable) {
  const std::int32_t value = turn.mind->memory[variable.variable];
  turn.note("value", static_cast<Type>(variable.list[2]), [&] { return value; });
  return value;
}

Field variable_field() { return {"var", Type::variable, kRequired, "Its name."}; }
Field amount_field(std::string name, std::string_view fallback, std::string_view help) {
  return {std::move(name), Type::amount, fallback, help};
}
Field signal_field() { return {"name", Type::text, kRequired, "The signal's name."}; }

}  // namespace

std::vector<Piece> memory_pieces() {
  return {
      piece(
          "at_least", "A variable is at least this.",
          {variable_field(), amount_field("value", "1", "In the variable's unit.")},
          [](Turn& turn, const Argument& variable, std::int32_t value) {
            return look_at(turn, variable) >= value;
          },
          Piece::kInward),

      piece(
          "at_most", "A variable is at most this.",
          {variable_field(), amount_field("value", "0", "In the variable's unit.")},
          [](Turn& turn, const Argument& variable, std::int32_t value) {
            return look_at(turn, variable) <= value;
          },
          Piece::kInward),

      piece(
          "set", "Sets a variable, within its range.",
          {variable_field(), amount_field("to", "1", "The new value."),
           amount_field("up_to", kOptional,
                        "With this, the value is drawn evenly between the two.")},
          [](Turn& turn, const Argument& variable, std::int32_t to,
             std::optional<std::int32_t> up_to) {
            if (up_to) turn.mind->lull.end();  // It must draw in each tick.
            assign(
                turn, variable,
                up_to ? turn.mind->random.between(std::min(to, *up_to), std::max(to, *up_to)) : to);
          },
          Piece::kInward),

      piece(
          "add", "Adds to a variable, within its range.",
          {variable_field(), amount_field("by", "1", "Below zero takes away.")},
          [](Turn& turn, const Argument& variable, std::int32_t by) {
            assign(turn, variable, std::int64_t{turn.mind->memory[variable.variable]} + by);
          },
          Piece::kInward),

      piece("remember", "Keeps where the target is now.",
            {{"into", Type::place_variable, kRequired, "Where to keep it."}, target_field()},
            [](Turn& /*turn*/, Memory into, Place place) {
              if (const auto target = place.find()) store_place(into.cells, target->position);
            }),

      piece("forget", "Empties a place variable.",
            {{"var", Type::place_variable, kRequired, "Its name."}},
            [](Turn& /*turn*/, Memory place) { store_place(place.cells, std::nullopt); }),

      piece(
          "in_state", "It is in one of these states. This is for `always`.",
          {{"states", Type::states, kRequired, "A state, or a list of them."}},
          [](Turn& turn, std::span<const std::int32_t> states) {
            return std::ranges::count(states, turn.mind->state) > 0;
          },
          Piece::kInward),

      piece(
          "signal",
          "Calls to the rest of its team. They hear it in the next tick, through walls too.",
          {signal_field(),
           {"range", Type::length, "100000", "How far it carries."},
           {"place", Type::place, R"("self")", "The place that it tells them of."}},
          [](Turn& turn, Word name, Fixed range, Place place) {
            const Actor& self = *turn.self;
            if (const auto about = place.find())
              turn.world.send({name, self.team, self.key, self.position(), range, about->position});
          },
          Piece::kDeed | Piece::kQueues | Piece::kSends),

      piece(
          "heard",
          "That signal reaches it in this tick. The target \"signal\" is then the place that it "
          "was about.",
          {signal_field()},
          [](Turn& turn, Word name) {
            const Actor& self = *turn.self;
            const auto signals = turn.world.signals();
            const auto heard = std::ranges::find_if(signals, [&](const Signal& signal) {
              return signal.name == name && signal.team == self.team && signal.sender != self.key &&
                     squared_length(signal.from - self.position()) <= squared(signal.range);
            });
            if (heard != signals.end()) turn.mind->signal_place = heard->place;
            return heard != signals.end();
          },
          Piece::kWatches | Piece::kListens),
  };
}

}  // namespace peril
