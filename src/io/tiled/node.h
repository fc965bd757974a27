#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

#include "io/files.h"
#include "level/level.h"

// Tiled's XML is first turned into the shape of its JSON, so that one reader serves both. An XML
// attribute is text there, which is why these accessors take text for a number.
namespace peril::tiled {

using Node = nlohmann::json;

// A map, a tileset or a template, in either format. Its kind is under "type".
Node read_node(const Path& path, FileLog& files);

// The file that a map or a template in `folder` refers to.
Path linked_file(const Path& folder, std::string source);

// A missing key gives null, empty text, the fallback or an empty list. A wrong kind is an
// InputError.
const Node& child(const Node& node, const char* key);
std::string text(const Node& node, const char* key);
double number(const Node& node, const char* key, double fallback = 0);
std::int64_t integer(const Node& node, const char* key, std::int64_t fallback = 0);
bool flag(const Node& node, const char* key);
const Node& list(const Node& node, const char* key);

// Of a tile or an object. Tiled 1.9 alone saves it as "class"; other versions as "type".
std::string class_of(const Node& node);

// Adds a node's custom properties, over any of the same name. A member of a class is `NAME.MEMBER`.
void add_properties(const Node& properties, Properties& into);

}  // namespace peril::tiled
