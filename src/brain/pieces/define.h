#pragma once

#include <stdexcept>
#include <type_traits>
#include <utility>

#include "brain/piece.h"
#include "brain/target.h"
#include "brain/turn.h"

// piece(name, help, fields, body) makes a Piece from a lambda. The lambda takes the Turn, then one
// parameter for each field. It is a sense if it returns bool, and an action if it returns nothing.
namespace peril {
// A variable, or a piece's own memory, that is more than one number: a place.
struct Memory {
  std::int32_t* cells;
};

namespace binding {

template <class Parameter>
Parameter read(Turn& turn, const Argument& argument) {
  if constexpr (std::is_same_v<Parameter, const Argument&>) {
    return argument;  // NOLINT(bugprone-return-const-ref-from-parameter): the chart owns it.
  } else if constexpr (std::is_same_v<Parameter, std::int32_t&>) {
    return turn.mind->memory[argument.variable];
  } else if constexpr (std::is_same_v<Parameter, std::span<const std::int32_t>>) {
    return argument.list;
  } else if constexpr (std::is_same_v<Parameter, Memory>) {
    return {turn.mind->memory + argument.variable};
  } else if constexpr (std::is_same_v<Parameter, Place>) {
    return {turn, argument};
  } else if constexpr (std::is_same_v<Parameter, std::optional<std::int32_t>>) {
    return argument.is_absent ? Parameter() : read<std::int32_t>(turn, argument);
  } else if constexpr (std::is_same_v<Parameter, bool>) {
    return argument.value != 0;
  } else {
    return argument.variable == kNoVariable ? argument.value : turn.mind->memory[argument.variable];
  }
}

template <class Call>
struct Signature;

template <class Body, class Result, class... Parameters>
struct Signature<Result (Body::*)(Turn&, Parameters...) const> {
  static constexpr bool kIsSense = std::is_same_v<Result, bool>;
  static constexpr std::size_t kArity = sizeof...(Parameters);

  static bool run(Turn& turn, const Argument* arguments) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      if constexpr (kIsSense) {
        return Body{}(turn, read<Parameters>(turn, arguments[I])...);
      } else {
        Body{}(turn, read<Parameters>(turn, arguments[I])...);
        return true;
      }
    }(std::index_sequence_for<Parameters...>{});
  }
};

}  // namespace binding

template <class Body>
Piece piece(std::string_view name, std::string_view help, Fields fields, Body /*body*/,
            unsigned traits = Piece::kPlain) {
  using Signature = binding::Signature<decltype(&Body::operator())>;
  const bool remembers = Signature::kArity == fields.size() + 1;
  if (!remembers && Signature::kArity != fields.size()) {
    throw std::logic_error("a piece's fields and parameters differ in number");
  }
  return {name,      help,  std::move(fields), &Signature::run, nullptr, Signature::kIsSense,
          remembers, traits};
}

// Adds `foresee`, a lambda with the same parameters as the piece's own.
template <class Body>
Piece foreseeable(Piece piece, Body /*foresee*/) {
  piece.foresee = &binding::Signature<decltype(&Body::operator())>::run;
  return piece;
}

inline Piece known_as(Motif motif, Piece piece) {
  piece.motif = motif;
  return piece;
}

}  // namespace peril
