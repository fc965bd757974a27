#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "files/files.h"

// Swaps staged files for the earlier files of a results folder, so that a killed process or a power
// cut at any step loses neither.
namespace peril::staging {

constexpr std::string_view kManifest = "run.json";
constexpr std::string_view kCheckpointFolder = ".checkpoint";
// The staging folder is renamed to this once it is complete. From then on, any process that finds
// it can finish the swap.
constexpr std::string_view kReady = ".peril-ready";
// The earlier manifest has this name during the swap, so that a partial swap never looks finished.
constexpr std::string_view kRetiredManifest = ".peril-replaced.json";
// Earlier results are kept in numbered subfolders of this one.
constexpr std::string_view kPrevious = "previous";

// Relative paths, with forward slashes.
using Names = std::set<std::string>;

// Lists files at any depth, without following links.
Names files_in(const Path& folder);
// The files that a manifest lists, or none if it is missing.
Names files_listed(const Path& manifest);
// The entries that have those names, or that block them: a file or a link in place of a folder. It
// never returns anything outside the folder, whatever an edited manifest lists.
Names files_at(const Path& folder, const Names& names);

// A file that another program has open, among the folder's results and those names.
std::optional<Path> file_in_use(const Path& folder, Names names = {});

// The subfolders of kPrevious, oldest first.
std::vector<Path> previous_folders(const Path& folder);
// The next subfolder of kPrevious, which does not exist yet.
Path next_previous_folder(const Path& folder);

// These move or remove the named files, and remove any folders that this leaves empty.
void move_files(const Path& folder, const Names& names, const Path& to);
void remove_files(const Path& folder, const Names& names);

void sync_tree(const Path& folder);

// Commits a synced staging folder. With `keeps_earlier`, the files that it displaces go to a new
// previous folder, which is returned.
std::optional<Path> commit(const Path& staged, const Path& folder, bool keeps_earlier);
// Completes a commit that was cut short. It does nothing if there was none. If a file of the swap
// is in use, it throws FileInUse before it moves any.
std::optional<Path> complete(const Path& folder);
// Adds the staged files to those of the folder, and replaces its manifest last.
void move_in(const Path& staged, const Path& folder);

}  // namespace peril::staging
