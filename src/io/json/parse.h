#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "io/files.h"
#include "io/json/value.h"

// Comments are allowed. Bad JSON and deep nesting are InputErrors that name the source and the
// line.
namespace peril {

// For what people write by hand. A key given twice is refused, since one of the two would be lost.
Value parse_json(std::string_view text, Source source);
Value read_json(const Path& path);

// For what programs write, where millions of numbers could not each carry their place.
nlohmann::json parse_bulk_json(std::string_view text, const std::string& name);

// The path that a value gives, starting from the file that states it.
Path path_in(const Value& value);

}  // namespace peril
