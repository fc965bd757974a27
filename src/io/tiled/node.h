#pragma once

#include <string>

#include "io/level/node.h"
#include "level/level.h"

// Tiled's XML is first turned into the shape of its JSON, so that one reader serves both.
namespace peril::tiled {

bool is_json_file(const Path& path);

// A map, a tileset or a template, in either format. Its kind is under "type".
Node read_node(const Path& path, FileLog& files);

// Of a whole layer or one chunk of it, which should have `count` cells.
std::vector<std::uint32_t> gids_of(const Node& block, const Node& layer, std::size_t count);

// Of a tile or an object. Tiled 1.9 alone saves it as "class"; other versions as "type".
std::string class_of(const Node& node);

// Adds a node's custom properties, over any of the same name. A member of a class is `NAME.MEMBER`.
void add_properties(const Node& properties, Properties& into);

}  // namespace peril::tiled
