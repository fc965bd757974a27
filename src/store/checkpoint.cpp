#include "store/checkpoint.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/text.h"
#include "files/csv/stream.h"
#include "files/json/json.h"
#include "files/json/settings.h"
#include "store/episode_log.h"
#include "store/grouped_counts_file.h"
#include "store/obstacle_files.h"
#include "store/staging.h"
#include "store/summary.h"

namespace peril {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCheckpointKind = "peril checkpoint";
constexpr std::array kLogs{"kills.csv", "episodes.csv"};

// Each checkpoint's tables have their own names, so writing them leaves the previous ones intact.
Path table_path(const RunFolder& folder, std::string_view table, std::int64_t episodes) {
  return folder.checkpoint().replace_filename(fmt::format("{}-{}.csv", table, episodes));
}

TablePath table_paths(const RunFolder& folder, std::int64_t episodes) {
  return
      [&folder, episodes](std::string_view table) { return table_path(folder, table, episodes); };
}

std::vector<Path> tables_of(const Tally& tally, const TablePath& path_of) {
  std::vector<Path> paths{path_of("heat"), path_of("strata")};
  if (tally.obstacles) std::ranges::transform(kObstacleTables, std::back_inserter(paths), path_of);
  return paths;
}

// Writes only non-zero cells, since a large level's full heat.json takes too long to write.
void write_counts(const Heat& heat, const Path& path) {
  OutputFile file(path);
  std::string rows = "layer,cell,count\n";
  for (const HeatLayer& layer : kHeatLayers) {
    const Counts& counts = heat.*layer.counts;
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
      if (counts[cell] != 0) rows += fmt::format("{},{},{}\n", layer.name, cell, counts[cell]);
    }
    file.write(std::exchange(rows, {}));
  }
  file.close();
}

void read_counts(const Path& path, Heat& heat) {
  enum Column : std::uint8_t { kLayer, kCell, kCount };
  read_table(path, {"layer", "cell", "count"}, [&](const TableRow& row) {
    const int layer = index_named(kHeatLayers, row.text(kLayer));
    if (layer < 0) throw InputError(unknown("layer", row.text(kLayer), names_of(kHeatLayers)));
    (heat.*kHeatLayers[layer].counts)[row.integer(kCell, heat.layout.size() - 1)] =
        row.integer(kCount);
  });
}

Value json_of(const PrefixChecksum& prefix) {
  return Value::object({{"bytes", prefix.bytes}, {"checksum", prefix.checksum()}});
}

PrefixChecksum checked_prefix(const Path& file, const Value& checksums) {
  const Value& wanted = member(checksums, file.filename().string());
  const std::int64_t bytes = member(wanted, "bytes").integer();
  const PrefixChecksum prefix = PrefixChecksum().extended(file, bytes);
  if (prefix.bytes != bytes || prefix.checksum() != member(wanted, "checksum").text())
    throw InputError(file.string() + " is missing, cut short or edited");
  return prefix;
}

void remove_all_but(const Path& folder, const std::vector<Path>& kept) {
  for (const Path& path : std::vector<Path>(fs::directory_iterator(folder), {})) {
    if (std::ranges::count(kept, path) == 0) remove_path(path);
  }
}

}  // namespace

void Checkpoint::fail_to_resume(const std::string& cause) const {
  throw InputError(
      fmt::format("{}: its unfinished run cannot be resumed: {}\n  without --resume, it is moved "
                  "aside and the run starts again",
                  folder_->path().string(), cause));
}

Value Checkpoint::read() const {
  Value file = read_json(folder_->checkpoint());
  check_format(file);
  const RunPlan earlier = plan_from(member(file, "plan"));
  const std::int64_t played = member(member(file, "tallies"), "episodes").integer();
  if (const std::string conflict = plan_.resume_conflict(earlier, played); !conflict.empty())
    throw InputError(conflict);
  return file;
}

void Checkpoint::check() const {
  try {
    if (folder_->has_checkpoint()) read();
  } catch (const InputError& error) {
    fail_to_resume(error.what());
  }
}

std::int64_t Checkpoint::episodes_planned(const LoadedScenario& loaded,
                                          std::string_view contents) const {
  try {
    const Path& run_path = folder_->path();
    const RunPlan earlier = folder_->has_checkpoint()
                                ? plan_from(member(read_json(folder_->checkpoint()), "plan"))
                                : plan_of(read_run(run_path, contents),
                                          RunFolder::finished_manifest(run_path, contents));
    const RunPlan now = folder_->has_checkpoint() ? plan_ : plan_.as_stored(loaded);
    return now.resume_conflict(earlier, 0).empty() ? earlier.episodes : 0;
  } catch (const InputError&) {
    return 0;  // There is no earlier run, or restore() or adopt_finished() will report its damage.
  }
}

std::int64_t Checkpoint::restore(StoredRun& run) {
  try {
    const Value file = read();
    const Value& checksums = member(file, "files");
    run.tally = tally_from(member(file, "summary"), file["tallies"], run.loaded.scenario);
    marked_ = kept_ = run.tally.moments.episodes;
    const TablePath path_of = table_paths(*folder_, kept_);
    for (const Path& table : tables_of(run.tally, path_of)) checked_prefix(table, checksums);
    read_counts(path_of("heat"), run.tally.heat);
    read_grouped_counts(path_of("strata"), run.tally.grouped);
    if (run.tally.obstacles) run.tally.obstacles = read_obstacle_counts(run.scenario(), path_of);
    for (const char* log : kLogs) logs_[log] = checked_prefix(folder_->staged(log), checksums);
    for (const auto& [log, prefix] : logs_) fs::resize_file(folder_->staged(log), prefix.bytes);
    // Remove other staged files: the run may have stopped while writing a report not wanted now.
    remove_all_but(folder_->checkpoint().parent_path().parent_path(),
                   {folder_->staged(kLogs[0]), folder_->staged(kLogs[1]),
                    folder_->checkpoint().parent_path()});
    return member(file, "round_end").integer();
  } catch (const InputError& error) {
    fail_to_resume(error.what());
  }
}

void Checkpoint::adopt_finished(StoredRun& run, std::string_view contents) {
  const Path& run_path = folder_->path();
  {
    const StoredRun finished = read_run(run_path, contents);
    const std::int64_t played = finished.tally.moments.episodes;
    const RunPlan earlier = plan_of(finished, RunFolder::finished_manifest(run_path, contents));
    const std::string conflict = plan_.as_stored(run.loaded).resume_conflict(earlier, played);
    if (!conflict.empty()) throw InputError(conflict);
    read_deaths(finished);
    std::int64_t rows = 0;
    read_episode_log(run_path / "episodes.csv", finished.scenario(), finished.tally.moments.known,
                     [&](const Result&) { ++rows; });
    check_rows(finished, "episodes.csv", rows, played);
  }
  // Read the tally again, since its string ids must be those of this run's scenario.
  run.tally = read_tally(run_path, run.loaded.scenario);
  for (const char* log : kLogs) fs::copy_file(run_path / log, folder_->staged(log));
  mark(run.tally.moments.episodes);
  kept_ = marked_;
  folder_->mark_as_continuation();
}

void Checkpoint::mark(std::int64_t episodes) {
  for (const char* log : kLogs) logs_[log] = logs_[log].extended(folder_->staged(log));
  marked_ = episodes;
}

void Checkpoint::save(const StoredRun& run, std::int64_t round_end) {
  // The tally is ahead of the mark if the logs could not be written.
  if (marked_ == kept_ || marked_ != run.tally.moments.episodes) return;
  const TablePath path_of = table_paths(*folder_, marked_);
  write_counts(run.tally.heat, path_of("heat"));
  write_grouped_counts(run.tally.grouped, path_of("strata"));
  if (run.tally.obstacles) write_obstacle_counts(*run.tally.obstacles, run.scenario(), path_of);
  std::vector<Path> files = tables_of(run.tally, path_of);
  Value checksums = Value::object();
  for (const auto& [log, prefix] : logs_) checksums.set(log, json_of(prefix));
  for (const Path& table : files)
    checksums.set(table.filename().string(), json_of(PrefixChecksum().extended(table)));
  staging::sync_tree(folder_->staged());
  replace_file(
      folder_->checkpoint(),
      one_line_json(Value::object({{"format", kFormat},
                                   {"kind", kCheckpointKind},
                                   {"plan", json_of(plan_)},
                                   {"round_end", round_end},
                                   {"files", checksums},
                                   {"summary", summary_of(run.scenario(), run.tally, run.seed)},
                                   {"tallies", tallies_of(run.scenario(), run.tally)}})));
  kept_ = marked_;
  files.push_back(folder_->checkpoint());
  remove_all_but(folder_->checkpoint().parent_path(), files);
}

}  // namespace peril
