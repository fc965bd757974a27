#include "io/run/folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <set>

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
// The new manifest's name until every other file is in place.
constexpr std::string_view kNextManifest = ".peril-next.json";
constexpr std::string_view kMark = "peril ";

// Null where the folder has none of ours.
Value manifest_in(const Path& folder) {
  for (const std::string_view name : {kManifest, kRetiredManifest}) {
    try {
      Value manifest = read_json(folder / name);
      if (manifest["kind"].text().starts_with(kMark) && manifest["files"].is_list())
        return manifest;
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

bool is_real_folder(const Path& path) { return fs::is_directory(fs::symlink_status(path)); }

// At any depth, as paths from the folder. Links are not followed.
std::set<std::string> files_in(const Path& folder) {
  std::set<std::string> files;
  for (const std::string& name : names_in(folder)) {
    if (!is_real_folder(folder / name)) {
      files.insert(name);
      continue;
    }
    for (const std::string& inner : files_in(folder / name))
      files.insert((Path(name) / inner).generic_string());
  }
  return files;
}

// Only what is really in the folder is removed, whatever an edited manifest lists. A folder goes
// with the last of its files.
void remove_listed(const Path& folder, const std::set<std::string>& listed,
                   const std::string& prefix = {}) {
  for (const std::string& name : names_in(folder)) {
    const Path path = folder / name;
    const std::string inside = prefix + name + '/';
    const auto next = listed.lower_bound(inside);
    if (!is_real_folder(path)) {
      if (listed.contains(prefix + name)) fs::remove(path);
    } else if (next != listed.end() && next->starts_with(inside)) {
      remove_listed(path, listed, inside);
      if (fs::is_empty(path)) fs::remove(path);
    }
  }
}

// Folders that both have are joined.
void move_contents(const Path& from, const Path& to) {
  for (const std::string& name : names_in(from)) {
    if (is_real_folder(from / name) && is_real_folder(to / name)) {
      move_contents(from / name, to / name);
    } else {
      fs::remove(to / name);
      fs::rename(from / name, to / name);
    }
  }
}

}  // namespace

void RunFolder::check_usable(const Path& path, std::string_view contents) {
  if (path.empty()) throw InputError("--out is empty");
  if (!fs::exists(path)) return;
  if (!fs::is_directory(path))
    throw InputError(path.string() + ": this is a file, and a run needs a folder");
  if (const Value manifest = manifest_in(path); !manifest.is_null()) {
    check_format(manifest);
    if (contents_of(path) == contents) return;
    throw InputError(
        fmt::format("{}: this folder holds a {}, which a {} would replace; give --out another",
                    path.string(), contents_of(path), contents));
  }
  for (const std::string& name : names_in(path)) {
    if (name == kStaging) continue;
    throw InputError(fmt::format(
        "{}: this folder is not a peril run, and holds {}; give --out a new or empty folder",
        path.string(), in_quotes(name)));
  }
}

std::string RunFolder::contents_of(const Path& path) {
  const Value manifest = manifest_in(path);
  return manifest.is_null() ? "" : manifest["kind"].text().substr(kMark.size());
}

bool RunFolder::is_unfinished(const Path& path) {
  std::error_code unreadable;
  return fs::exists(path / kStaging, unreadable) && !fs::exists(path / kManifest, unreadable);
}

Value RunFolder::finished_manifest(const Path& path, std::string_view contents) {
  const auto refuse = [&](const std::string& cause) {
    return InputError(path.string() + ": " + cause);
  };
  std::error_code unreadable;
  if (!fs::is_directory(path, unreadable))
    throw refuse(fs::exists(path, unreadable)
                     ? "this is a file; give the folder that `peril run` wrote"
                     : "there is no such folder");
  if (!fs::exists(path / kManifest, unreadable))
    throw refuse(fmt::format("this is no finished {}: it has no {}", contents, kManifest));
  Value manifest = read_json(path / kManifest);
  const std::string found = contents_of(path);
  if (found == kShard && contents != kShard)
    throw refuse("this folder holds only a shard; `peril merge` joins it with the others");
  if (found != contents)
    throw refuse(found.empty() ? "this folder was not written by peril"
                               : fmt::format("this folder holds a {}, not a {}", found, contents));
  check_format(manifest);
  return manifest;
}

RunFolder::RunFolder(const Path& path, std::string_view contents)
    : path_(path), staging_(path / kStaging), contents_(contents) {
  check_usable(path, contents);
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
  Value manifest =
      Value::object({{"format", kFormat}, {"kind", fmt::format("{}{}", kMark, contents_)}});
  for (const Member& fact : facts.members()) manifest.set(fact.name, fact.value);
  manifest.set("files", Value::list_of(files_in(staging_)));
  write_file(staged(kNextManifest), pretty_json(manifest));

  const Value earlier = manifest_in(path_);
  std::set<std::string> replaced;
  for (const Value& name : earlier["files"].one_or_many()) {
    if (name.is_text()) replaced.insert(name.text());
  }
  if (earlier.is_null()) fs::copy_file(staged(kNextManifest), path_ / kRetiredManifest);
  if (fs::exists(path_ / kManifest)) fs::rename(path_ / kManifest, path_ / kRetiredManifest);
  remove_listed(path_, replaced);
  move_contents(staging_, path_);
  fs::rename(path_ / kNextManifest, path_ / kManifest);
  fs::remove(path_ / kRetiredManifest);
}

void RunFolder::amend() {
  Value manifest = finished_manifest(path_, contents_);
  std::set<std::string> files = files_in(staging_);
  for (const Value& name : manifest["files"].items()) files.insert(name.text());
  manifest.set("files", Value::list_of(files));
  write_file(staged(kNextManifest), pretty_json(manifest));
  move_contents(staging_, path_);
  fs::rename(path_ / kNextManifest, path_ / kManifest);
}

}  // namespace peril
