#include "store/staging.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "files/json/json.h"
#include "platform/paths.h"

namespace peril::staging {
namespace {

namespace fs = std::filesystem;

// This subfolder of kReady exists if the earlier files are to be kept. They are collected in it,
// and then one rename makes it a previous/N folder.
constexpr std::string_view kDisplaced = ".displaced";

std::vector<std::string> names_in(const Path& folder) {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    names.push_back(entry.path().filename().string());
  std::ranges::sort(names);
  return names;
}

bool is_real_folder(const Path& path) { return fs::is_directory(fs::symlink_status(path)); }

bool has_any_within(const Names& names, const std::string& folder) {
  const auto next = names.lower_bound(folder + '/');
  return next != names.end() && next->starts_with(folder + '/');
}

// The names are folded, so that a file which a staged one would replace is found in any case.
void find_files(const Path& folder, const Names& names, const std::string& prefix, Names& found) {
  for (const std::string& name : names_in(folder)) {
    const std::string folded = platform::folded_name(prefix + name);
    const bool is_ancestor = has_any_within(names, folded);
    if (is_ancestor && is_real_folder(folder / name)) {
      find_files(folder / name, names, prefix + name + '/', found);
    } else if (is_ancestor || names.contains(folded)) {
      found.insert(prefix + name);
    }
  }
}

void remove_empty_folders(const Path& folder, const Names& names, const std::string& prefix = {}) {
  for (const std::string& name : names_in(folder)) {
    if (!has_any_within(names, prefix + name) || !is_real_folder(folder / name)) continue;
    remove_empty_folders(folder / name, names, prefix + name + '/');
    if (fs::is_empty(folder / name)) fs::remove(folder / name);
  }
}

// Merges folders that exist on both sides, and replaces each file atomically.
void move_over(const Path& from, const Path& to) {
  if (!is_real_folder(from) || !is_real_folder(to)) return rename_path(from, to);
  for (const std::string& name : names_in(from)) move_over(from / name, to / name);
  sync_to_disk(to);
}

std::map<std::int64_t, Path> previous_by_number(const Path& folder) {
  std::map<std::int64_t, Path> folders;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / kPrevious, missing)) {
    const std::string name = entry.path().filename().string();
    std::int32_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (number > 0 && name == std::to_string(number)) folders[number] = entry.path();
  }
  return folders;
}

Path move_earlier_aside(const Path& folder, const Path& ready) {
  const Path displaced = ready / kDisplaced;
  Names names = files_listed(folder / kRetiredManifest);
  names.merge(files_listed(ready / kManifest));
  move_files(folder, names, displaced);
  if (fs::exists(folder / kRetiredManifest))
    rename_path(folder / kRetiredManifest, displaced / kManifest);
  sync_to_disk(displaced);
  Path previous = next_previous_folder(folder);
  fs::create_directories(previous.parent_path());
  rename_path(displaced, previous);
  sync_to_disk(previous.parent_path());
  return previous;
}

}  // namespace

Names files_in(const Path& folder) {
  Names files;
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

Names files_listed(const Path& manifest) {
  Names files;
  if (!fs::exists(manifest)) return files;
  const Value json = read_json(manifest);
  for (const Value& name : json["files"].one_or_many()) {
    if (name.is_text() && !name.text().starts_with(".peril-")) files.insert(name.text());
  }
  return files;
}

Names files_at(const Path& folder, const Names& names) {
  Names folded;
  for (const std::string& name : names) folded.insert(platform::folded_name(name));
  Names found;
  find_files(folder, folded, {}, found);
  return found;
}

std::optional<Path> file_in_use(const Path& folder, Names names) {
  names.merge(files_listed(folder / kManifest));
  names.emplace(kManifest);
  for (const std::string& name : files_at(folder, names)) {
    if (platform::is_in_use(folder / name)) return folder / name;
  }
  return std::nullopt;
}

std::vector<Path> previous_folders(const Path& folder) {
  std::vector<Path> folders;
  for (const auto& entry : previous_by_number(folder)) folders.push_back(entry.second);
  return folders;
}

Path next_previous_folder(const Path& folder) {
  const std::map<std::int64_t, Path> taken = previous_by_number(folder);
  return folder / kPrevious / std::to_string(taken.empty() ? 1 : taken.rbegin()->first + 1);
}

void move_files(const Path& folder, const Names& names, const Path& to) {
  for (const std::string& name : files_at(folder, names)) {
    fs::create_directories((to / name).parent_path());
    rename_path(folder / name, to / name);
  }
  remove_empty_folders(folder, names);
}

void remove_files(const Path& folder, const Names& names) {
  for (const std::string& name : files_at(folder, names)) fs::remove(folder / name);
  remove_empty_folders(folder, names);
}

void sync_tree(const Path& folder) {
  for (const std::string& name : names_in(folder))
    is_real_folder(folder / name) ? sync_tree(folder / name) : sync_to_disk(folder / name);
  sync_to_disk(folder);
}

std::optional<Path> commit(const Path& staged, const Path& folder, bool keeps_earlier) {
  if (keeps_earlier) {
    fs::create_directory(staged / kDisplaced);
    sync_to_disk(staged);
  }
  rename_path(staged, folder / kReady);
  sync_to_disk(folder);
  return complete(folder);
}

std::optional<Path> complete(const Path& folder) {
  const Path ready = folder / kReady;
  std::optional<Path> previous;
  if (is_real_folder(ready) && fs::exists(ready / kManifest)) {
    if (const std::optional<Path> held = file_in_use(folder, files_listed(ready / kManifest))) {
      throw FileInUse(*held,
                      ". The new results are kept, and the next command that writes to this folder "
                      "puts them in place. For a run, add --resume to the same command");
    }
    remove_path(ready / kCheckpointFolder);
    if (fs::exists(folder / kManifest)) rename_path(folder / kManifest, folder / kRetiredManifest);
    if (fs::exists(ready / kDisplaced)) previous = move_earlier_aside(folder, ready);
    Names stale = files_listed(folder / kRetiredManifest);
    for (const std::string& name : files_listed(ready / kManifest)) stale.erase(name);
    remove_files(folder, stale);
    move_in(ready, folder);
  }
  if (fs::exists(folder / kManifest)) fs::remove(folder / kRetiredManifest);
  remove_path(ready);
  return previous;
}

void move_in(const Path& staged, const Path& folder) {
  for (const std::string& name : names_in(staged)) {
    if (name != kManifest) move_over(staged / name, folder / name);
  }
  sync_to_disk(folder);
  rename_path(staged / kManifest, folder / kManifest);
  sync_to_disk(folder);
}

}  // namespace peril::staging
