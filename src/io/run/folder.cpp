#include "io/run/folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>

#include "core/text.h"
#include "io/json/parse.h"
#include "io/json/print.h"
#include "io/json/settings.h"

namespace peril {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kManifest = "run.json";
constexpr std::string_view kStaging = ".peril-unfinished";
// Where the earlier run's manifest waits while files are swapped, so that a swap that was cut short
// still shows whose folder it is, and does not pass as finished.
constexpr std::string_view kRetiredManifest = ".peril-replaced.json";
constexpr std::string_view kMark = "peril run";

// Null where the folder has none of ours.
Value manifest_in(const Path& folder) {
  for (const std::string_view name : {kManifest, kRetiredManifest}) {
    try {
      Value manifest = read_json(folder / name);
      if (manifest["kind"].text() == kMark) return manifest;
    } catch (const InputError&) {
      continue;  // Missing, or another program's file of the same name.
    }
  }
  return {};
}

std::vector<std::string> names_in(const Path& folder) {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    names.push_back(entry.path().filename().string());
  std::ranges::sort(names);
  return names;
}

}  // namespace

void RunFolder::check_usable(const Path& path) {
  if (path.empty()) throw InputError("--out is empty");
  if (!fs::exists(path)) return;
  if (!fs::is_directory(path))
    throw InputError(path.string() + ": this is a file, and a run needs a folder");
  if (const Value manifest = manifest_in(path); !manifest.is_null()) {
    check_format(manifest);
    return;
  }
  for (const std::string& name : names_in(path)) {
    if (name == kStaging) continue;
    throw InputError(fmt::format(
        "{}: this folder is not a peril run, and holds {}; give --out a new or empty folder",
        path.string(), in_quotes(name)));
  }
}

RunFolder::RunFolder(const Path& path) : path_(path), staging_(path / kStaging) {
  check_usable(path);
  for (Path folder = path; !folder.empty() && !fs::exists(folder); folder = folder.parent_path()) {
    folders_made_.push_back(folder);
  }
  fs::create_directories(path);
  lock_ = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock_);
    throw InputError(path.string() + ": another run is writing to this folder");
  }
  fs::remove_all(staging_);
  fs::create_directory(staging_);
}

RunFolder::~RunFolder() {
  std::error_code ignored;
  fs::remove_all(staging_, ignored);
  // This removes only empty folders, so a finished run stays.
  for (const Path& folder : folders_made_) fs::remove(folder, ignored);
  close(lock_);
}

void RunFolder::finish(const Value& facts) {
  const std::vector<std::string> names = names_in(staging_);
  Value manifest = Value::object({{"format", kFormat}, {"kind", kMark}});
  for (const Member& fact : facts.members()) manifest.set(fact.name, fact.value);
  manifest.set("files", Value::list_of(names));
  write_file(staged(kManifest), pretty_json(manifest));

  // Only names that are really in the folder are removed, whatever an edited manifest lists.
  const Value earlier = manifest_in(path_);
  std::vector<std::string> replaced = names;
  for (const Value& name : earlier["files"].one_or_many()) replaced.push_back(name.text());
  if (earlier.is_null()) fs::copy_file(staged(kManifest), path_ / kRetiredManifest);
  if (fs::exists(path_ / kManifest)) fs::rename(path_ / kManifest, path_ / kRetiredManifest);
  for (const std::string& name : names_in(path_)) {
    if (std::ranges::count(replaced, name) > 0) fs::remove_all(path_ / name);
  }
  for (const std::string& name : names) fs::rename(staged(name), path_ / name);
  fs::rename(staged(kManifest), path_ / kManifest);
  fs::remove(path_ / kRetiredManifest);
}

}  // namespace peril
