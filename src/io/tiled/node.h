#pragma once

#include <string>

#include "core/budget.h"
#include "io/level/node.h"
#include "level/level.h"

// Tiled's XML is first turned into the shape of its JSON, so that one reader serves both.
namespace peril::tiled {

bool is_json_file(const Path& path);

// A map, a tileset or a template, in either format. Its kind is under "type".
Node read_node(const Path& path, FileLog& files);

// A whole layer, or one chunk of it.
struct Block {
  Frame shape;
  std::vector<std::uint32_t> gids;  // One for each cell of the shape.
};

// `map` gives the size where the block states none. Its cells are spent before they are unpacked.
Block read_block(const Node& block, const Node& layer, const Frame& map, Budget& cells);

// Of a tile or an object. Tiled 1.9 alone saves it as "class"; other versions as "type".
std::string class_of(const Node& node);

// Adds a node's custom properties, over any of the same name. A member of a class is `NAME.MEMBER`.
void add_properties(const Node& properties, Properties& into);

}  // namespace peril::tiled
