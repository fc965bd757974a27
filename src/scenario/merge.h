#pragma once

#include <string>

#include "files/files.h"
#include "files/json/value.h"

namespace peril {

// Merges a scenario over the files that it extends, and reads its charts' files into the result.
Value merged_scenario(const Value& document, const Path& path);

// Merges a part of a scenario over `base`, as if it extended that.
void merge_scenario(Value& base, Value over);

// Applies one `PATH=VALUE`.
void apply_setting(Value& scenario, const std::string& setting);

// Objects merge by key, and null deletes. Any other value replaces the old one whole.
void merge_into(Value& base, const Value& over);

// Returns an entry's `id`, or else its kind, its brain or its type.
std::string id_of_entry(const Value& entry);

}  // namespace peril
