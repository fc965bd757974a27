#pragma once

#include <optional>
#include <string>

#include "core/error.h"
#include "files/files.h"

// Stored files get committed and shared, so they must not show where the user's folders are.
namespace peril {

// The relative path from `folder` to `file`. Returns nothing if there is none, or if it would
// reveal the absolute path: by passing through the system's root, or by entering the user's home
// folder from outside.
std::optional<Path> portable_path(const Path& file, const Path& folder);

// Replaces each input's path in the text with its portable path from the working folder, or failing
// that with the file's name. Its separators become forward slashes.
std::string shareable(std::string text);
Warnings shareable(Warnings texts);

}  // namespace peril
