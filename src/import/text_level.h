#pragma once

#include <string_view>
#include <vector>

#include "import/formats.h"

namespace peril {

// Adds the signs that every text level has, unless the legend gives them another meaning.
Legend with_built_in_signs(Legend legend);

// Splits a row into its characters, each of one or more bytes.
std::vector<std::string_view> signs_of(std::string_view row);

// Reads a level drawn in characters. A short row is open to its right, with a warning, since
// editors strip trailing spaces. Messages call a row by `row_word`.
Level read_text_level(const std::vector<std::string_view>& rows, const LevelOptions& options,
                      std::string_view row_word, Warnings& warnings);

Level read_text_file(const Path& path, const LevelOptions& options, FileCache& files,
                     Warnings& warnings);

}  // namespace peril
