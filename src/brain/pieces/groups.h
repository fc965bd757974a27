#pragma once

#include <vector>

#include "brain/piece.h"

namespace peril {

std::vector<Piece> time_pieces();
std::vector<Piece> moving_pieces();
std::vector<Piece> heat_pieces();

}  // namespace peril
