#pragma once

#include <vector>

#include "brain/piece.h"

namespace peril {

std::vector<Piece> time_pieces();
std::vector<Piece> looking_pieces();
std::vector<Piece> turning_pieces();
std::vector<Piece> moving_pieces();
std::vector<Piece> path_pieces();
std::vector<Piece> fighting_pieces();
std::vector<Piece> spawning_pieces();
std::vector<Piece> memory_pieces();
std::vector<Piece> heat_pieces();

}  // namespace peril
