#pragma once

#include <string>

#include "files/files.h"

// A path inside a file must mean the same on every system, whichever one it was written on.
namespace peril {

// Takes a backslash as a separator, as Windows does.
Path path_from_text(std::string text);

// Windows and macOS ignore case, so a file that was written there may spell a path in any. For a
// path that is missing, this returns the existing one that differs only in the case of A to Z, if
// there is one.
Path as_on_disk(const Path& path);

}  // namespace peril
