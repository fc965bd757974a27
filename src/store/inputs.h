#pragma once

#include "import/art.h"
#include "scenario/scenario_file.h"

namespace peril {

// The art of the scenario's level. Its pictures are added to `files`.
Art art_of(const LoadedScenario& loaded, FileCache& files);
Art art_of(const LoadedScenario& loaded);

// A level's file as a run stores it. A Tiled file loses its export target, since exporting from the
// copy would overwrite the game's own file.
std::string stored_level_bytes(std::string bytes);

// Writes all that is needed to replay a run: a self-contained scenario.json, the level's files and
// pictures, and the heat file.
void write_inputs(const LoadedScenario& loaded, const Path& folder);

// The files of an edited copy, named from the folder of the results.
struct EditedFiles {
  Path scenario;
  Path level;  // This is empty if no file of the level changed.
};

// Writes an edited scenario with all that it needs, into the subfolder `name`. The level's file
// that was edited is kept exactly, so that it can take the place of the original.
EditedFiles write_edited(const LoadedScenario& original, const LoadedScenario& edited,
                         const Path& folder, const Path& name);

}  // namespace peril
