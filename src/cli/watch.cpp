#include "cli/watch.h"

#include <fmt/core.h>

#include <chrono>
#include <random>
#include <thread>

#include "cli/console.h"
#include "cli/progress.h"
#include "core/text.h"
#include "files/file_watcher.h"
#include "files/json/json.h"
#include "report/obstacle_comparison.h"
#include "report/reports.h"
#include "report/run_sections.h"
#include "store/episode_log.h"
#include "store/kill_log.h"
#include "store/summary.h"

namespace peril {
namespace {

constexpr std::int64_t kEpisodesOfAFirstAnswer = 32;
constexpr std::int64_t kGrowthOfAnswers = 4;  // times as many episodes as the answer before
constexpr std::chrono::seconds kPauseForAFileInUse{1};
// A run's manifest has this key if a watch wrote it. Only such a run is replaced and not kept.
constexpr const char* kWatchKey = "is_of_a_watch";
constexpr const char* kKillsFile = "kills.csv";
constexpr const char* kEpisodesFile = "episodes.csv";

// An answer that would have more than half of the episodes has them all.
std::int64_t episodes_after(std::int64_t played, std::int64_t wanted) {
  const std::int64_t next = std::max(kEpisodesOfAFirstAnswer, played * kGrowthOfAnswers);
  return 2 * next > wanted ? wanted : next;
}

Path new_scratch_folder() {
  namespace fs = std::filesystem;
  Path path;
  do {
    path = fs::temp_directory_path() / fmt::format("peril-watch-{}", std::random_device()());
  } while (!fs::create_directory(path));
  fs::permissions(path, fs::perms::owner_all);
  return path;
}

// This ends the play of a version of the level, once a newer one has been saved.
struct Superseded : std::exception {};

// Logs the episodes of one version.
class WatchedLogs final : public Sink {
 public:
  WatchedLogs(const Path& folder, const Scenario& scenario, FileWatcher& files, Progress& progress)
      : kills_(folder / kKillsFile, scenario),
        episodes_(folder / kEpisodesFile, scenario, OutputFile::Mode::replace),
        files_(&files),
        progress_(&progress) {}

  void take(std::span<const Kill> kills, std::span<const Result> results) override {
    if (files_->has_changed()) throw Superseded();
    for (const Kill& kill : kills) kills_.add(kill);
    for (const Result& result : results) episodes_.add(result);
    progress_->show(taken_ += std::ssize(results));
  }

  void flush() {
    kills_.flush();
    episodes_.flush();
  }

 private:
  KillLog kills_;
  EpisodeLog episodes_;
  FileWatcher* files_;
  Progress* progress_;
  std::int64_t taken_ = 0;  // episodes
};

class Watch {
 public:
  Watch(Path file, const PlayFlags& flags) : file_(std::move(file)), flags_(&flags) {}

  [[noreturn]] void run() {
    console::note(fmt::format("Watching {} and its files. Ctrl-C ends the watch.", file_.string()));
    for (files_.add(file_);; files_.wait_for_change()) {
      try {
        play_once_files_are_free();
      } catch (const Superseded&) {
        continue;
      } catch (const InputError& error) {
        watch_inputs();
        console::error(error.what());
        console::note("Waiting for the next save.");
        tell_page(error.what());
      }
    }
  }

 private:
  // A run that was published, with its own copy of the log of episodes.
  struct Answer {
    StoredRun run;
    Fingerprints inputs;
  };

  // The run's own files change with each answer, so they must not start another.
  void watch_inputs() {
    for (const Path& input : inputs_read()) {
      if (!is_inside(input, folder_) && !is_inside(input, scratch_)) files_.add(input);
    }
  }

  static bool is_inside(const Path& file, const Path& folder) {
    const Path way = FileCache::key_of(file).lexically_relative(FileCache::key_of(folder / "."));
    return !folder.empty() && !way.empty() && *way.begin() != "..";
  }

  void tell_page(const std::string& error) const {
    if (latest_ && !flags_->output.no_report) {
      replace_file(folder_ / WatchedReport::kStatusFile,
                   WatchedReport::status_script(reports_, error));
    }
  }

  // The user is told once, and need not save again after closing the file.
  void play_once_files_are_free() {
    for (std::string told;; std::this_thread::sleep_for(kPauseForAFileInUse)) {
      try {
        return play_version();
      } catch (const FileInUse& error) {
        if (std::exchange(told, error.what()) != error.what())
          console::warn({fmt::format(
              "{}: another program has this file open. The watch goes on once it is closed",
              error.file().string())});
      }
    }
  }

  void play_version() {
    LoadedScenario loaded = flags_->scenario.load(file_);
    folder_ = flags_->folder_for(loaded.scenario.name, false);
    watch_inputs();
    if (is_inside(file_, folder_) ||
        (!flags_->scenario.heat.empty() && is_inside(flags_->scenario.heat, folder_))) {
      throw InputError(
          fmt::format("{}: a watch would keep replacing its own input there; give "
                      "--out another folder",
                      folder_.string()));
    }
    tell_page("");
    Fingerprints inputs;
    add_fingerprints(loaded, inputs);
    const Batch whole = flags_->batch();
    if (latest_ && latest_->inputs != inputs) {
      keep_latest_as_before();
    } else if (latest_ && latest_->run.tally.moments.episodes == whole.episodes) {
      return console::note("That save changes nothing in the play.");
    }
    StoredRun run = unplayed_run(std::move(loaded), whole.seed);
    run.tally = empty_tally(run.scenario());
    Progress progress(whole.episodes);
    WatchedLogs logs(scratch_, run.scenario(), files_, progress);
    for (std::int64_t played = 0; played < whole.episodes; played = run.tally.moments.episodes) {
      const std::int64_t more = episodes_after(played, whole.episodes) - played;
      run.tally.merge(play_batch(run.scenario(), {whole.seed, more, whole.threads, played}, logs));
      logs.flush();
      progress.clear();
      publish_answer(run, inputs);
    }
  }

  void keep_latest_as_before() {
    if (!latest_ || latest_->run.folder.empty()) return;
    const Path kept = scratch_ / "before";
    remove_path(kept);
    rename_path(std::exchange(latest_->run.folder, {}), kept);
    before_ = latest_->run;
    before_->folder = kept;
  }

  bool holds_a_watched_run() const {
    return RunFolder::contents_of(folder_) == RunFolder::kRun &&
           !RunFolder::is_unfinished(folder_) &&
           !RunFolder::finished_manifest(folder_, RunFolder::kRun)[kWatchKey].is_null();
  }

  void publish_answer(StoredRun& run, const Fingerprints& inputs) {
    RunFolder folder(folder_, RunFolder::kRun, RunFolder::Purpose::play);
    move_aside_unless_resumed(folder, false);
    if (holds_a_watched_run()) folder.mark_as_continuation();
    run.folder = folder.staged();
    for (const char* log : {kKillsFile, kEpisodesFile})
      std::filesystem::copy_file(scratch_ / log, folder.staged(log));
    write_run(run);

    WatchedReport watched{reports_ + 1, flags_->batch().episodes};
    Report comparison;
    std::string obstacle_changes;
    if (before_) {
      Warnings unused;
      ObstacleComparison obstacles = compare_obstacles(*before_, run);
      comparison = comparison_report(*before_, run, obstacles, /*with_files=*/false, unused);
      watched.change = "Since the save before: " + comparison.verdict;
      watched.change_section = std::move(obstacles.section);
      obstacle_changes = std::move(obstacles.text);
    }
    Report report{verdict_of(run.scenario(), run.tally)};
    if (!flags_->output.no_report)
      report = run_report(run, folder_, flags_->batch().threads, &watched);
    stage(report.files, folder);
    Value facts = manifest_fields(run, folder_);
    facts.set(kWatchKey, true);
    finish_folder(folder, facts);

    ++reports_;
    latest_ = {run, inputs};
    latest_->run.folder = scratch_ / "latest";
    write_file(latest_->run.folder / kEpisodesFile, read_raw_file(scratch_ / kEpisodesFile));
    watch_inputs();
    tell_page("");
    print_answer(run, report, watched.change + '\n' + obstacle_changes, comparison.json);
  }

  void print_answer(const StoredRun& run, const Report& report, const std::string& change_text,
                    const Value& change) const {
    const bool is_final = run.tally.moments.episodes == flags_->batch().episodes;
    const std::string text = report.verdict + ' ' + change_text;
    if (!is_final && !flags_->output.json) {
      console::note(wrapped_text("So far: " + text.substr(0, text.find('\n'))));
      return;
    }
    Value results = summary_of(run.scenario(), run.tally, run.seed);
    results.set("scenario", run.scenario().name);
    results.set("is_final", is_final);
    results.set("change", change);
    std::string lines;
    for (const std::string_view line : split(text, '\n')) lines += wrapped_text(line);
    flags_->output.print(std::move(results),
                         lines + findings_text(report.findings, kFindingsPrinted), folder_);
  }

  void clean_up() const noexcept {
    std::error_code ignored;
    ignored = platform::remove_tree(scratch_);
    if (latest_) std::filesystem::remove(folder_ / WatchedReport::kStatusFile, ignored);
  }

  Path file_;
  const PlayFlags* flags_;
  Path folder_;
  Path scratch_ = new_scratch_folder();
  FileWatcher files_;
  std::int64_t reports_ = 0;
  std::optional<Answer> latest_;
  std::optional<StoredRun> before_;  // This is the last answer for the version before.
  CleanupGuard cleanup_{[this] { clean_up(); }};
};

}  // namespace

void watch(const Path& file, const PlayFlags& flags) { Watch(file, flags).run(); }

}  // namespace peril
