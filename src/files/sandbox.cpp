#include "files/sandbox.h"

#include <algorithm>
#include <utility>

#include "core/assert.h"
#include "core/error.h"
#include "core/text.h"

namespace peril {
namespace {

thread_local const PathSandbox* innermost = nullptr;

}  // namespace

PathSandbox::PathSandbox(const Path& folder)
    : folder_(FileCache::key_of(folder / "").parent_path()),
      outer_(std::exchange(innermost, this)) {}

PathSandbox::~PathSandbox() {
  PERIL_ASSERT(innermost == this);
  innermost = outer_;
}

Path PathSandbox::checked(Path path) {
  // The system would end the path at the null, and so open a different file.
  if (path.string().find('\0') != std::string::npos)
    throw InputError(in_quotes(path.string()) + " is no path: it holds a null character");
  if (path.empty()) path = ".";  // std::filesystem throws on an empty path.
  if (!allows(path))
    throw InputError(in_quotes(path.string()) + " is outside " + innermost->folder_.string());
  return path;
}

bool PathSandbox::allows(const Path& path) {
  if (!innermost) return true;
  const Path& folder = innermost->folder_;
  const Path absolute = FileCache::key_of(path);
  return std::mismatch(folder.begin(), folder.end(), absolute.begin(), absolute.end()).first ==
         folder.end();
}

}  // namespace peril
