#include "io/chart/fields.h"

#include "core/text.h"

namespace peril::fields {

const Fields& chart() {
  static const Fields fields{
      {"$schema", Type::text, kOptional, "For editors. It is not read."},
      {"format", Type::count, "1", "The version of this file's format."},
      {"about", Type::text, kOptional, "A note for people."},
      {"params", Type::any, kOptional,
       "Parameters by name: a default, or a declaration. `$NAME` stands for one anywhere in the "
       "chart."},
      {"body", Type::any, kOptional, "Defaults for the actor's body."},
      {"setup", Type::any, kOptional, "Steps that run once, before the first state."},
      {"start", Type::text, kOptional, "The first state. By default, the one listed first."},
      {"always", Type::any, kOptional, "Rules that run first in every state: the priorities."},
      {"states", Type::any, kOptional,
       "States by name: a list of rules, or an object with `enter` and `rules`."},
  };
  return fields;
}

const Fields& parameter() {
  static const Fields fields{
      {"type", Type::choice, R"("any")", "What it holds.", {}, {}, names_of(all_types())},
      {"default", Type::any, kOptional, "Without one, each enemy must give it."},
      {"min", Type::any, kOptional, "The least value of a quantity."},
      {"max", Type::any, kOptional, "The greatest value of a quantity."},
      {"choices", Type::any, kOptional, "The words that a `choice` allows."},
      {"about", Type::text, kOptional, "A note for people."},
  };
  return fields;
}

const Fields& state() {
  static const Fields fields{
      {"about", Type::text, kOptional, "A note for people."},
      {"enter", Type::any, kOptional, "Steps that run at once on entry. They hold no `goto`."},
      {"rules", Type::any, kOptional, "Steps that run each tick, from the tick after entry."},
  };
  return fields;
}

const Fields& rule() {
  static const Fields fields{
      {"if", Type::any, kOptional, "A condition. Without one, the rule always holds."},
      {"do", Type::any, kOptional, "A step, or a list of them, for when it holds."},
      {"goto", Type::any, kOptional,
       "A state, or states with weights to draw from. It comes after `do`, and ends the tick."},
      {"else", Type::any, kOptional, "A step, or a list of them, for when it does not hold."},
  };
  return fields;
}

const Fields& exit() {
  static const Fields fields{
      {"weight", Type::number, "1", "Its share of the draw.", 0, 1000},
      {"if", Type::any, kOptional, "It takes part in the draw only while this holds."},
  };
  return fields;
}

const Fields& body() {
  static const Fields fields{
      {"size", Type::size, kOptional, "Two thirds of a tile each way, by default."},
      {"health", Type::count, "1", "The damage that kills it.", 1},
      {"damage", Type::count, "1", "What its hits take."},
      {"hurts_on_touch", Type::flag, "false", "Touching it is a hit, with the cause `contact`."},
  };
  return fields;
}

}  // namespace peril::fields
