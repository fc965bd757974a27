#pragma once

#include <string>
#include <vector>

#include "analysis/ablation.h"
#include "analysis/tuning.h"
#include "import/art.h"
#include "logs/logs.h"
#include "report/findings.h"
#include "report/obstacle_comparison.h"
#include "scenario/scenario_file.h"
#include "sim/worker_pool.h"
#include "store/stored.h"

namespace peril {

// What the report of `run --watch` has besides.
struct WatchedReport {
  // An open page reads this script of the run's folder, to learn of a newer report or of an error.
  static constexpr const char* kStatusFile = ".watch.js";
  static std::string status_script(std::int64_t number, const std::string& error);

  std::int64_t number = 0;  // It rises with each report.
  std::int64_t episodes_wanted = 0;
  std::string change;          // This sentence is empty until the level has been saved once.
  std::string change_section;  // markup
};

// Commands in the report's files are relative to the run's folder. Those in `findings` are for a
// terminal, and name that folder as `home`.
// `threads` is for the episodes that the difficulty curve plays.
Report run_report(const StoredRun& run, const Path& home, int threads = 0,
                  const WatchedReport* watched = nullptr);

// Ranks finished runs, which are subfolders of the page's own folder.
std::string index_page(const std::vector<Path>& runs, const std::string& title);

// The level or image that outside logs are drawn over, in pixels. It may be empty.
struct Backdrop {
  std::optional<Grid> grid;
  std::vector<Object> objects;
  Art art;
  std::vector<Zone> zones;
};

// Resamples the level's terrain onto the grid of the logs' heat.
Grid walls_under(const Heat& heat, const Grid& level);
std::string log_verdict(const Logs& logs);

Report log_report(const Logs& logs, const LogRequest& request, const Backdrop& backdrop,
                  const std::string& title);

Report comparison_report(const StoredRun& before, const StoredRun& after,
                         const ObstacleComparison& obstacles, bool with_files, Warnings& warnings);

// Maps where a rule expects danger, on a level that need not have been played.
Report prediction_report(const LoadedScenario& loaded, const Rule& rule);

struct TiledExport {
  std::string map;
  std::string tiles;  // PNG
};

// Copies the run's Tiled map, and adds the danger and the findings as layers. The caller must save
// the map as `copy` and its new tileset as `tiles`.
TiledExport export_to_tiled(const StoredRun& run, const Path& map, const Path& copy,
                            const Path& tiles);

// Returns the text of a scene that instances the run's own, and draws the danger and the findings.
std::string export_to_godot(const StoredRun& run, const Path& scene);

Report sweep_report(const Sweep& sweep);
Report tuning_report(const Tuning& tuning);
Report what_if_report(const LoadedScenario& loaded, const WhatIf& what_if);

}  // namespace peril
