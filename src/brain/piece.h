#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "brain/chart.h"
#include "core/field.h"

namespace peril {

struct Turn;

// Runs one row of a program. An action always gives true.
using Run = bool (*)(Turn&, const Argument*);

// A sense or an action: all that the loader, the machine and the reference know of it.
struct Piece {
  enum Trait : std::uint8_t {
    kPlain = 0,
    kCountsTime = 1,  // A sense of the time spent in the state.
  };

  std::string_view name;
  std::string_view help;
  Fields fields;
  Run run = nullptr;
  // Optional. Gives the answer that `run` will give from the next tick on, and narrows the mind's
  // coast to the ticks for which that is sure.
  Run foresee = nullptr;
  bool is_sense = false;
  // It keeps one number for each actor, which comes as an argument after its fields.
  bool remembers = false;
  unsigned traits = kPlain;

  bool has(Trait trait) const { return (traits & trait) != 0; }
};

struct PieceGroup {
  std::string_view title;
  std::vector<Piece> pieces;
};

std::span<const PieceGroup> piece_groups();

// Null if there is none.
const Piece* find_piece(std::string_view name, bool is_sense);
std::vector<std::string> piece_names(bool senses);

}  // namespace peril
