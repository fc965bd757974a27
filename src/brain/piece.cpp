#include "brain/piece.h"

#include "brain/pieces/groups.h"

namespace peril {

std::span<const PieceGroup> piece_groups() {
  static const std::vector<PieceGroup> groups{
      {"Time and chance", time_pieces()},
      {"Looking", looking_pieces()},
      {"Turning", turning_pieces()},
      {"Moving", moving_pieces()},
      {"Paths and places", path_pieces()},
      {"Fighting", fighting_pieces()},
      {"Shooting and spawning", spawning_pieces()},
      {"Variables and signals", memory_pieces()},
      {"Heat", heat_pieces()},
  };
  return groups;
}

const Piece* find_piece(std::string_view name, bool is_sense) {
  for (const PieceGroup& group : piece_groups()) {
    for (const Piece& piece : group.pieces) {
      if (piece.name == name && piece.is_sense == is_sense) return &piece;
    }
  }
  return nullptr;
}

std::vector<std::string> piece_names(bool senses) {
  std::vector<std::string> names;
  for (const PieceGroup& group : piece_groups()) {
    for (const Piece& piece : group.pieces) {
      if (piece.is_sense == senses) names.emplace_back(piece.name);
    }
  }
  return names;
}

}  // namespace peril
