#include "store/folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "files/json/json.h"
#include "files/json/settings.h"
#include "store/checksum.h"
#include "store/save.h"
#include "store/staging.h"

namespace peril {
namespace {

namespace fs = std::filesystem;

using staging::kCheckpointFolder;
using staging::kManifest;
using staging::kReady;
using staging::Names;

constexpr std::string_view kStaging = ".peril-unfinished";
constexpr std::string_view kAmendStaging = ".peril-amending";
constexpr std::string_view kCheckpoint = "checkpoint.json";
constexpr std::string_view kKindPrefix = "peril ";

// Returns null if the folder has no manifest of peril's.
Value manifest_in(const Path& folder) {
  for (const Path& name :
       {Path(kManifest), Path(kReady) / kManifest, Path(staging::kRetiredManifest)}) {
    try {
      Value manifest = read_json(folder / name);
      if (manifest["kind"].text().starts_with(kKindPrefix) && manifest["files"].is_list())
        return manifest;
    } catch (const InputError&) {
      continue;  // The file is missing, or is another program's.
    }
  }
  return {};
}

// Whether `name` is a regular file with the checksum that `checksums` gives for it.
bool matches_checksum(const Path& folder, const std::string& name, const Value& checksums) {
  return checksums.is_object() && checksums[name].is_text() &&
         fs::is_regular_file(fs::symlink_status(folder / name)) &&
         checksum_of(folder / name) == checksums[name].text();
}

// A manifest from release 0.1.0 has no signature, and nothing in it is for a user to edit.
bool is_manifest_unchanged(const Path& folder) {
  if (!fs::exists(folder / kManifest)) return true;
  const std::string text = read_raw_file(folder / kManifest);
  return text.find(R"("checksum":)") == std::string::npos || has_valid_signature(text);
}

bool has_checkpoint_in(const Path& staging) {
  std::error_code unreadable;
  return fs::exists(staging / kCheckpointFolder / kCheckpoint, unreadable);
}

// The checkpoint is removed first, so that it never exists without its files.
void remove_staging(const Path& staging, std::error_code& error) {
  if (fs::is_directory(fs::symlink_status(staging, error)))
    fs::remove(staging / kCheckpointFolder / kCheckpoint, error);
  error = platform::remove_tree(staging);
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
  for (const Path& entry : std::set<Path>(fs::directory_iterator(path), {})) {
    const std::string name = entry.filename().string();
    if (name == kStaging || name == staging::kPrevious) continue;
    throw InputError(fmt::format(
        "{}: this folder is not a peril run, and holds {}; give --out a new or empty folder",
        path.string(), in_quotes(name)));
  }
}

std::string RunFolder::contents_of(const Path& path) {
  const Value manifest = manifest_in(path);
  return manifest.is_null() ? "" : manifest["kind"].text().substr(kKindPrefix.size());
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

const Value& RunFolder::checksums_in(const Value& manifest) {
  // In a manifest from release 0.1.0, only a shard has checksums.
  return manifest["checksums"].is_null() ? manifest["shard"]["checksums"] : manifest["checksums"];
}

std::optional<Path> RunFolder::latest_previous(const Path& path) {
  std::vector<Path> folders = staging::previous_folders(path);
  std::erase_if(folders, [](const Path& folder) { return contents_of(folder).empty(); });
  return folders.empty() ? std::nullopt : std::optional(folders.back());
}

std::optional<Path> RunFolder::remove_results(const Path& path, std::string_view contents) {
  if (contents_of(path) != contents) return std::nullopt;
  const auto hold = defer_interrupts();
  const FolderLock lock(path, FolderLock::Wait::no);
  if (lock.is_held_by_another()) return std::nullopt;
  if (const auto held = staging::file_in_use(path)) throw FileInUse(*held);
  staging::complete(path);
  const Value checksums = checksums_in(manifest_in(path));
  const Names listed = staging::files_listed(path / kManifest);
  Names unchanged = staging::files_at(path, listed);
  std::erase_if(unchanged,
                [&](const std::string& name) { return !matches_checksum(path, name, checksums); });
  staging::remove_files(path, unchanged);
  if (staging::files_at(path, listed).empty()) return std::nullopt;
  Path previous = staging::next_previous_folder(path);
  staging::move_files(path, listed, previous);
  return previous;
}

RunFolder::RunFolder(const Path& path, std::string_view contents, Purpose purpose)
    : path_(path),
      staging_(path / (purpose == Purpose::amend ? kAmendStaging : kStaging)),
      contents_(contents) {
  const auto hold = defer_interrupts();
  try {
    lock_and_check();
    previous_ = staging::complete(path);
    // Such a file would stop the swap, so the user hears of it before the work and not after.
    if (const auto held = staging::file_in_use(path); held && purpose != Purpose::amend)
      throw FileInUse(*held);
    remove_path(path / kAmendStaging);
    if (!has_checkpoint()) {
      clear();
    } else if (purpose != Purpose::play) {
      throw InputError(path.string() +
                       ": this folder holds an unfinished run; finish it with --resume, or give "
                       "--out another");
    }
  } catch (const fs::filesystem_error& error) {
    throw MachineError(fmt::format("{}: cannot be written: {}", path.string(),
                                   cause_of(error.path1(), error.code())));
  }
}

// The contents are checked under the lock, since another run may be swapping its files.
void RunFolder::lock_and_check() {
  if (path_.empty() || !fs::is_directory(path_)) check_usable(path_, contents_);
  for (Path folder = path_; folder.has_relative_path() && !fs::exists(folder);
       folder = folder.parent_path())
    created_folders_.push_back(folder);
  if (lock_.emplace(path_, FolderLock::Wait::no).is_held_by_another()) {
    created_folders_.clear();
    throw InputError(path_.string() +
                     ": another run is writing to this folder; wait, or give --out another");
  }
  check_usable(path_, contents_);
  if (const Path previous = path_ / staging::kPrevious;
      fs::exists(fs::symlink_status(previous)) && !fs::is_directory(previous))
    throw InputError(previous.string() +
                     ": earlier results go in a folder of this name; rename the file");
  owns_staging_ = true;
}

void RunFolder::clean_up() noexcept {
  std::error_code ignored;
  if (owns_staging_ && !has_checkpoint()) remove_staging(staging_, ignored);
  // This removes only empty folders, so a finished run stays.
  for (const Path& folder : created_folders_) fs::remove(folder, ignored);
  lock_.reset();
}

Path RunFolder::checkpoint() const { return staging_ / kCheckpointFolder / kCheckpoint; }

bool RunFolder::has_checkpoint() const { return has_checkpoint_in(staging_); }

void RunFolder::clear() {
  const auto hold = defer_interrupts();
  std::error_code error;
  remove_staging(staging_, error);
  if (error) throw fs::filesystem_error("", staging_, error);
  fs::create_directory(staging_);
}

Path RunFolder::move_checkpoint_aside() {
  const auto hold = defer_interrupts();
  Path previous = staging::next_previous_folder(path_);
  fs::create_directories(previous);
  rename_path(staging_, previous / kStaging);
  sync_to_disk(previous);
  clear();
  return previous;
}

Value RunFolder::staged_checksums() const {
  Value checksums = Value::object();
  for (const std::string& name : staging::files_in(staging_)) {
    if (!name.starts_with(kCheckpointFolder)) checksums.set(name, checksum_of(staged(name)));
  }
  return checksums;
}

// Files that peril can regenerate from the new ones are expendable: a report that is not wanted
// this time, and the files of a run that the new one extends.
bool RunFolder::would_lose_files(const Value& new_checksums) const {
  const Value old_checksums = checksums_in(manifest_in(path_));
  Names names = staging::files_listed(path_ / kManifest);
  for (const Member& file : new_checksums.members()) names.insert(file.name);
  const auto is_expendable = [&](const std::string& name) {
    if (matches_checksum(path_, name, new_checksums)) return true;
    const bool is_unwanted_report =
        new_checksums[name].is_null() && !name.starts_with("inputs/") && !is_input(path_ / name);
    return (is_continuation_ || is_unwanted_report) && matches_checksum(path_, name, old_checksums);
  };
  // A file that is open in another program may yet be edited there.
  return staging::file_in_use(path_, names) || !is_manifest_unchanged(path_) ||
         !std::ranges::all_of(staging::files_at(path_, names), is_expendable);
}

void RunFolder::finish(const Value& fields) {
  const Value checksums = staged_checksums();
  Value manifest =
      Value::object({{"format", kFormat}, {"kind", fmt::format("{}{}", kKindPrefix, contents_)}});
  for (const Member& field : fields.members()) manifest.set(field.name, field.value);
  manifest.set("files", Value::list_of(names_of(checksums.members())));
  manifest.set("checksums", checksums);
  write_file(staged(kManifest), with_signature(pretty_json(manifest)));
  // The slow steps come first, since an interrupt has to wait for the rest.
  const bool keeps_earlier = would_lose_files(checksums);
  staging::sync_tree(staging_);
  const auto hold = defer_interrupts();
  is_finished_ = true;
  if (auto previous = staging::commit(staging_, path_, keeps_earlier)) previous_ = previous;
}

void RunFolder::amend() {
  Value manifest = finished_manifest(path_, contents_);
  const Value old_checksums = checksums_in(manifest);
  const Value new_checksums = staged_checksums();
  Value checksums = old_checksums.is_object() ? old_checksums : Value::object();
  Names names;
  for (const auto& [name, checksum] : new_checksums.members()) {
    names.insert(name);
    checksums.set(name, checksum);
  }
  Names changed = staging::files_at(path_, names);
  for (const std::string& name : changed) {
    if (platform::is_in_use(path_ / name)) throw FileInUse(path_ / name);
  }
  std::erase_if(changed, [&](const std::string& name) {
    return matches_checksum(path_, name, old_checksums) ||
           matches_checksum(path_, name, new_checksums);
  });
  names.merge(staging::files_listed(path_ / kManifest));
  std::ranges::sort(checksums.members(), {}, &Member::name);
  manifest.set("files", Value::list_of(names));
  manifest.set("checksums", checksums);
  // An edited manifest keeps its invalid signature, so that a later run still preserves it.
  const bool is_unchanged = is_manifest_unchanged(path_);
  if (is_unchanged) manifest.erase("checksum");
  const std::string text = pretty_json(manifest);
  write_file(staged(kManifest), is_unchanged ? with_signature(text) : text);
  staging::sync_tree(staging_);
  const auto hold = defer_interrupts();
  if (!changed.empty())
    staging::move_files(path_, changed, previous_.emplace(staging::next_previous_folder(path_)));
  staging::move_in(staging_, path_);
}

}  // namespace peril
