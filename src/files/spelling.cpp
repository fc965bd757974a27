#include "files/spelling.h"

#include <algorithm>
#include <set>

#include "core/text.h"

namespace peril {
namespace {

bool is_present(const Path& path) {
  std::error_code unreadable;
  return std::filesystem::exists(path, unreadable);
}

}  // namespace

Path path_from_text(std::string text) {
  std::ranges::replace(text, '\\', '/');
  return text;
}

Path as_on_disk(const Path& path) {
  if (is_present(path)) return path;
  Path found = path.root_path();
  for (const Path& name : path.relative_path()) {
    if (is_present(found / name)) {
      found /= name;
      continue;
    }
    const std::string wanted = lowered(name.string());
    std::set<Path> matches;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(found / ".", unreadable)) {
      if (lowered(entry.path().filename().string()) == wanted)
        matches.insert(entry.path().filename());
    }
    if (matches.empty()) return path;
    found /= *matches.begin();
  }
  return found;
}

}  // namespace peril
