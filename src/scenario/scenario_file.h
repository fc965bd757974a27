#pragma once

#include <string>
#include <vector>

#include "files/files.h"
#include "files/json/value.h"
#include "import/formats.h"
#include "sim/scenario.h"

namespace peril {

struct LoadedScenario {
  Scenario scenario;
  Value document;  // This is merged, with the settings applied and the charts' files read in.
  FileCache level_files;
  std::vector<Object> objects;   // Findings name their places by these level objects.
  std::string heat_file;         // The bytes of the heat file in use, if any.
  Fraction max_wall_change = 0;  // A heat file is refused if more of its ground differs.
  Warnings warnings;
  StoredLevel stored;
};

// Each of `settings` is `PATH=VALUE`. An InputError names the file, the place and the cause.
LoadedScenario load_scenario(const Path& path, const std::vector<std::string>& settings = {});
// Loads a document that is already parsed. `path` gives the scenario its name.
LoadedScenario load_scenario(const Value& document, const Path& path,
                             const std::vector<std::string>& settings);

// Loads a run folder's copy of a scenario, which that engine played.
LoadedScenario load_played_scenario(const Path& path, int engine);

// Loads a scenario, or else a game file, which has no level, on an empty one.
LoadedScenario load_game(const Path& path, const std::vector<std::string>& settings);

// Loads a changed copy of a scenario's document or of its level's files.
LoadedScenario load_changed(const LoadedScenario& loaded, Value document, FileCache level_files);

LevelOptions level_options_of(const LoadedScenario& loaded);

// Builds the scenario again from its document, for a caller that will change it.
Scenario copy_of(const LoadedScenario& loaded);

// Whether a file is a scenario rather than a level.
bool is_scenario_file(const Path& file);

// Expands each folder among the arguments to the *.peril.json files in it.
std::vector<Path> scenario_files(const std::vector<std::string>& arguments);

}  // namespace peril
