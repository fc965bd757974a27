#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace peril::tiled {

// A TMX, TSX or TX file in the shape that Tiled's JSON gives it.
nlohmann::json parse_xml(std::string_view bytes, const std::string& name);

}  // namespace peril::tiled
