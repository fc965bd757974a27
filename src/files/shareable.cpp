#include "files/shareable.h"

#include <algorithm>
#include <vector>

#include "core/text.h"
#include "platform/paths.h"

namespace peril {
namespace {

bool is_within(const Path& path, const Path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

Path real_folder(const Path& folder) {
  return (platform::real_path(FileCache::key_of(folder)) / "").parent_path();
}

}  // namespace

std::optional<Path> portable_path(const Path& file, const Path& folder) {
  const Path to = real_folder(file.parent_path()) / file.filename();
  const Path from = real_folder(folder);
  Path common = from;
  while (common.has_relative_path() && !is_within(to, common)) common = common.parent_path();
  const Path home = platform::home_folder().empty() ? "" : real_folder(platform::home_folder());
  // A drive without the home folder is often one project's own, as a mapped share is.
  const bool is_system_root = !common.has_relative_path() && common.root_name() == home.root_name();
  if (is_system_root || !is_within(to, common)) return std::nullopt;
  if (!home.empty() && is_within(to, home) && !is_within(common, home)) return std::nullopt;
  return to.lexically_relative(from);
}

std::string shareable(std::string text) {
  const std::set<Path> read = inputs_read();
  std::vector<Path> longest_first(read.begin(), read.end());
  std::ranges::stable_sort(longest_first, std::greater<>(),
                           [](const Path& path) { return path.native().size(); });
  for (const Path& input : longest_first) {
    const bool is_below = !input.has_root_path() && *input.begin() != "..";
    const std::string portable =
        (is_below ? input : portable_path(input, "").value_or(input.filename())).generic_string();
    replace_all(text, shell_quoted(input.string()), shell_quoted(portable));
    replace_all(text, input.string(), portable);
  }
  return text;
}

Warnings shareable(Warnings texts) {
  for (std::string& text : texts) text = shareable(std::move(text));
  return texts;
}

}  // namespace peril
