#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "import/formats.h"

// The formats of the Moving AI pathfinding benchmarks (Sturtevant, 2012). Messages name the line.
namespace peril::moving_ai {

// Reads a .map file. Only `.`, `G` and `S` are open.
Level read_map(std::string_view text, Point tile_size);
Level read_map_file(const Path& path, const LevelOptions& options, FileCache& files,
                    Warnings& warnings);

std::unique_ptr<LevelEditor> editor(const Path& path, const LevelOptions& options,
                                    FileCache& files);

struct Query {
  Cell from;
  Cell to;
};

std::vector<Query> read_queries(std::string_view text, const GridLayout& layout);

}  // namespace peril::moving_ai
