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
constexpr std::string_view kAmendStaging = ".peril-amending";
constexpr std::string_view kCheckpointFolder = ".checkpoint";
constexpr std::string_view kCheckpoint = "checkpoint.json";
// The staging folder takes this name once it is whole. From then on, the swap can be completed by
// whoever finds it.
constexpr std::string_view kReady = ".peril-ready";
// Where the earlier run's manifest waits while files are swapped, so that a swap that was cut short
// does not pass as finished.
constexpr std::string_view kRetiredManifest = ".peril-replaced.json";
constexpr std::string_view kMark = "peril ";

// Null where the folder has none of ours.
Value manifest_in(const Path& folder) {
  for (const Path& name : {Path(kManifest), Path(kReady) / kManifest, Path(kRetiredManifest)}) {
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

// Folders that both have are joined. A file takes another's place in one step.
void move_over(const Path& from, const Path& to) {
  if (is_real_folder(from) && is_real_folder(to)) {
    for (const std::string& name : names_in(from)) move_over(from / name, to / name);
    return;
  }
  if (is_real_folder(from) || is_real_folder(to)) fs::remove(to);
  fs::rename(from, to);
}

void move_all_but_manifest(const Path& from, const Path& to) {
  for (const std::string& name : names_in(from)) {
    if (name != kManifest) move_over(from / name, to / name);
  }
}

std::set<std::string> files_listed(const Path& manifest) {
  std::set<std::string> files;
  if (!fs::exists(manifest)) return files;
  const Value json = read_json(manifest);
  for (const Value& name : json["files"].one_or_many()) {
    if (name.is_text()) files.insert(name.text());
  }
  return files;
}

// Cut short at any step, it can be run again.
void swap_in_ready(const Path& folder) {
  const Path ready = folder / kReady;
  if (is_real_folder(ready) && fs::exists(ready / kManifest)) {
    fs::remove_all(ready / kCheckpointFolder);
    if (fs::exists(folder / kManifest)) fs::rename(folder / kManifest, folder / kRetiredManifest);
    std::set<std::string> stale = files_listed(folder / kRetiredManifest);
    for (const std::string& name : files_listed(ready / kManifest)) stale.erase(name);
    remove_listed(folder, stale);
    move_all_but_manifest(ready, folder);
    fs::rename(ready / kManifest, folder / kManifest);
  }
  if (fs::exists(folder / kManifest)) fs::remove(folder / kRetiredManifest);
  fs::remove_all(ready);
}

bool has_checkpoint_in(const Path& staging) {
  std::error_code unreadable;
  return fs::exists(staging / kCheckpointFolder / kCheckpoint, unreadable);
}

// The checkpoint goes first, so that none is left without its files.
void remove_staging(const Path& staging, std::error_code& error) {
  if (fs::is_directory(fs::symlink_status(staging, error)))
    fs::remove(staging / kCheckpointFolder / kCheckpoint, error);
  fs::remove_all(staging, error);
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
  return (fs::exists(path / kStaging, unreadable) || fs::exists(path / kReady, unreadable)) &&
         !fs::exists(path / kManifest, unreadable);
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
    throw refuse(fmt::format(
        "this is no finished {}: it has no {}{}", contents, kManifest,
        has_checkpoint_in(path / kStaging) ? "; `peril run` goes on with --resume" : ""));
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

RunFolder::RunFolder(const Path& path, std::string_view contents, Purpose purpose)
    : path_(path),
      staging_(path / (purpose == Purpose::amend ? kAmendStaging : kStaging)),
      contents_(contents) {
  const auto hold = hold_off_interrupts();
  try {
    claim();
    swap_in_ready(path);
    fs::remove_all(path / kAmendStaging);
    if (!has_checkpoint()) {
      clear();
    } else if (purpose != Purpose::play) {
      throw InputError(path.string() +
                       ": this folder holds an unfinished run; finish it with --resume, or give "
                       "--out another");
    }
  } catch (const fs::filesystem_error& error) {
    throw MachineError(
        fmt::format("{}: cannot be written: {}", path.string(), error.code().message()));
  }
}

// What the folder holds is judged under the lock, since another run may be swapping its files.
void RunFolder::claim() {
  if (path_.empty() || !fs::is_directory(path_)) check_usable(path_, contents_);
  for (Path folder = path_; !folder.empty() && !fs::exists(folder); folder = folder.parent_path()) {
    folders_made_.push_back(folder);
  }
  fs::create_directories(path_);
  lock_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock_ < 0) throw fs::filesystem_error("", {errno, std::generic_category()});
  // Any other failure is that of a file system without locks.
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    folders_made_.clear();
    throw InputError(path_.string() +
                     ": another run is writing to this folder; wait, or give --out another");
  }
  check_usable(path_, contents_);
  is_claimed_ = true;
}

void RunFolder::tidy() noexcept {
  std::error_code ignored;
  if (is_claimed_ && !has_checkpoint()) remove_staging(staging_, ignored);
  // This removes only empty folders, so a finished run stays.
  for (const Path& folder : folders_made_) fs::remove(folder, ignored);
  if (lock_ >= 0) close(lock_);
}

Path RunFolder::checkpoint() const { return staging_ / kCheckpointFolder / kCheckpoint; }

bool RunFolder::has_checkpoint() const { return has_checkpoint_in(staging_); }

void RunFolder::clear() {
  const auto hold = hold_off_interrupts();
  std::error_code error;
  remove_staging(staging_, error);
  if (error) throw fs::filesystem_error("", staging_, error);
  fs::create_directory(staging_);
}

std::set<std::string> RunFolder::staged_files() const {
  const auto hold = hold_off_interrupts();
  std::set<std::string> files = files_in(staging_);
  std::erase_if(files, [](const std::string& name) { return name.starts_with(kCheckpointFolder); });
  return files;
}

void RunFolder::finish(const Value& facts) {
  const auto hold = hold_off_interrupts();
  Value manifest =
      Value::object({{"format", kFormat}, {"kind", fmt::format("{}{}", kMark, contents_)}});
  for (const Member& fact : facts.members()) manifest.set(fact.name, fact.value);
  manifest.set("files", Value::list_of(staged_files()));
  write_file(staged(kManifest), pretty_json(manifest));
  fs::rename(staging_, path_ / kReady);
  is_finished_ = true;
  swap_in_ready(path_);
}

void RunFolder::amend() {
  const auto hold = hold_off_interrupts();
  Value manifest = finished_manifest(path_, contents_);
  std::set<std::string> files = staged_files();
  files.merge(files_listed(path_ / kManifest));
  manifest.set("files", Value::list_of(files));
  write_file(staged(kManifest), pretty_json(manifest));
  move_all_but_manifest(staging_, path_);
  fs::rename(staged(kManifest), path_ / kManifest);
}

}  // namespace peril
