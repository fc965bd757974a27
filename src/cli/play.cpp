#include "cli/play.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "cli/progress.h"
#include "core/limits.h"
#include "core/text.h"
#include "io/run/episode_log.h"
#include "io/run/kill_log.h"
#include "io/run/summary.h"
#include "report/metric_text.h"
#include "report/reports.h"
#include "study/precision.h"

namespace peril {
namespace {

constexpr std::int64_t kMostThreads = 256;
constexpr std::int64_t kUsualPrecisionBudget = 1'000'000;  // episodes
constexpr std::size_t kMostTroublesShown = 5;

class RunSink final : public Sink {
 public:
  RunSink(const StoredRun& run, Progress& progress)
      : kills_(run.folder / "kills.csv", run.scenario()),
        episodes_(run.folder / "episodes.csv", run.scenario()),
        progress_(&progress) {}

  void expect(std::int64_t episodes) override { progress_->expect(episodes); }

  void take(std::span<const Kill> kills, std::span<const Result> results) override {
    stop_if_interrupted();
    for (const Kill& kill : kills) kills_.add(kill);
    for (const Result& result : results) episodes_.add(result);
    progress_->show(done_ += std::ssize(results));
  }

  void close() {
    kills_.close();
    episodes_.close();
  }

 private:
  KillLog kills_;
  EpisodeLog episodes_;
  Progress* progress_;
  std::int64_t done_ = 0;
};

// Returns the seconds that it took.
double play(StoredRun& run, const PlayFlags& flags) {
  const Scenario& scenario = run.scenario();
  Batch batch = flags.batch();
  Progress progress(batch.episodes);
  RunSink sink(run, progress);
  if (flags.precision.empty()) {
    run.tally = play_batch(scenario, batch, sink);
  } else {
    const Precision precision(flags.precision, scenario);
    if (flags.episodes == 0) batch.episodes = kUsualPrecisionBudget;
    run.tally = play_until_precise(scenario, batch, precision, sink);
    if (const std::string miss = precision.miss(scenario, run.tally); !miss.empty()) {
      run.loaded.warnings.push_back(miss);
      console::warn({miss});
    }
  }
  sink.close();
  return progress.seconds();
}

void warn_of_troubles(const StoredRun& run, const Path& folder) {
  const std::vector<TroubleCount> troubles = troubles_of(run.tally.census);
  for (const TroubleCount& count :
       std::span(troubles).first(std::min(troubles.size(), kMostTroublesShown))) {
    const auto [sentence, command] = text_of(count, run.scenario(), facts_of(run), folder);
    console::warn({fmt::format("{}\n  {}", sentence, command)});
  }
  if (troubles.size() > kMostTroublesShown) {
    console::warn(
        {fmt::format("{} more got stuck or went quiet; summary.json lists all under \"faults\"",
                     troubles.size() - kMostTroublesShown)});
  }
}

std::string tables_of(const StoredRun& run, double seconds) {
  const Scenario& scenario = run.scenario();
  const Moments& moments = run.tally.moments;
  std::string text = fmt::format("{}: {}, {} in {:.1f} s, seed {}\n\n{}\n", scenario.name,
                                 counted(moments.episodes, "episode"),
                                 counted(moments.sums[Measure::ticks], "tick"), seconds, run.seed,
                                 metric_table(metrics_of(scenario, moments)));
  if (run.tally.personas.size() > 1)
    text += persona_table(metrics_by_persona(scenario, run.tally)) + '\n';
  return text;
}

}  // namespace

void declare_threads(Flags& flags, std::int64_t& threads) {
  flags.add("--threads", threads, 0, kMostThreads,
            "It never changes the results (default 0: one for each core)");
}

void BatchFlags::declare(Flags& flags) {
  flags.add("--episodes", episodes, 1, limits::kEpisodes, "How many to play (default 1000)");
  scenario.declare(flags);
  declare_threads(flags, threads);
}

Batch BatchFlags::batch() const {
  return {static_cast<std::uint64_t>(scenario.seed), episodes > 0 ? episodes : Batch().episodes,
          static_cast<int>(threads)};
}

void PlayFlags::declare(Flags& flags) {
  BatchFlags::declare(flags);
  flags.add("--precision", precision, "METRIC=WIDTH",
            "Play until the metric's 95% interval is no wider than this; --episodes is then the "
            "most to play (default 1000000)");
  output.declare(flags, "runs/NAME");
}

Path PlayFlags::folder_for(const std::string& name, bool is_one_of_several) const {
  return is_one_of_several && !output.out.empty() ? Path(output.out) / name : output.folder(name);
}

void PlayFlags::check(const Scenario& played) const {
  if (!precision.empty())
    at_place(played.name + ": --precision", [&] { return Precision(precision, played); });
}

void play_into_folder(LoadedScenario loaded, const PlayFlags& flags, const Path& folder) {
  flags.check(loaded.scenario);
  catch_interrupts();
  RunFolder written(folder);
  StoredRun run{written.staged(), std::move(loaded), flags.batch().seed};
  const double seconds = play(run, flags);
  write_run(run);
  Report report;
  if (!flags.output.no_report) report = run_report(run, folder);
  stage(report.files, written);
  stop_if_interrupted();
  written.finish(manifest_facts(run, folder));

  warn_of_troubles(run, folder);
  Value summary = summary_of(run.scenario(), run.tally, run.seed);
  summary.set("scenario", run.scenario().name);
  flags.output.print(
      summary,
      tables_of(run, seconds) +
          (flags.output.no_report ? "" : findings_text(report.findings, kFindingsPrinted)),
      folder);
}

}  // namespace peril
