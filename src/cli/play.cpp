#include "cli/play.h"

#include <fmt/core.h>

#include <atomic>
#include <csignal>

#include "cli/console.h"
#include "cli/progress.h"
#include "core/limits.h"
#include "core/text.h"
#include "io/json/print.h"
#include "io/run/folder.h"
#include "io/run/heat_file.h"
#include "io/run/inputs.h"
#include "io/run/kill_log.h"
#include "io/run/summary.h"
#include "report/metric_text.h"
#include "report/page.h"
#include "sim/batch.h"

namespace peril {
namespace {

constexpr std::int64_t kMostThreads = 256;
constexpr std::size_t kMostTroublesShown = 5;
constexpr const char* kReport = "report.html";

std::atomic<bool> interrupted = false;

// The run stops at the next chunk and tidies up. `timeout` sends its signal twice, so a second
// one must not end it sooner.
void note_interrupt(int /*signal*/) { interrupted = true; }

class RunSink final : public Sink {
 public:
  RunSink(KillLog& log, Progress& progress) : log_(&log), progress_(&progress) {}

  void take(std::span<const Kill> kills, std::int64_t episodes_done) override {
    if (interrupted) throw Interrupted();
    for (const Kill& kill : kills) log_->add(kill);
    progress_->show(episodes_done);
  }

 private:
  KillLog* log_;
  Progress* progress_;
};

struct Played {
  Tally tally;
  double seconds = 0;
};

Played play(const Scenario& scenario, const Batch& batch, const Path& kill_file) {
  KillLog log(kill_file, scenario);
  Progress progress(batch.episodes);
  RunSink sink(log, progress);
  Played played{play_batch(scenario, batch, sink), progress.seconds()};
  log.close();
  return played;
}

void write_report(const Scenario& scenario, const Tally& tally, const RunFacts& facts,
                  const RunFolder& folder) {
  const std::vector<Heatmap> maps = draw_heatmaps(scenario, tally.heat);
  for (const Heatmap& map : maps) write_file(folder.staged(map.file), map.png);
  write_file(folder.staged(kReport), report_page(scenario, tally, facts, maps));
}

void warn_of_troubles(const Scenario& scenario, const Tally& tally, const RunFacts& facts,
                      const Path& folder) {
  const std::vector<TroubleCount> troubles = troubles_of(tally.census);
  for (const TroubleCount& count :
       std::span(troubles).first(std::min(troubles.size(), kMostTroublesShown))) {
    const auto [sentence, command] = text_of(count, scenario, facts, folder);
    console::warn({fmt::format("{}\n  {}", sentence, command)});
  }
  if (troubles.size() > kMostTroublesShown) {
    console::warn(
        {fmt::format("{} more got stuck or went quiet; summary.json lists all under \"faults\"",
                     troubles.size() - kMostTroublesShown)});
  }
}

void print_table(const Scenario& scenario, const Played& played, const PlayFlags& flags,
                 const Path& path) {
  const Moments& moments = played.tally.moments;
  console::print(fmt::format("{}: {}, {} in {:.1f} s, seed {}\n\n{}\n", scenario.name,
                             counted(moments.episodes, "episode"),
                             counted(moments.sums[Measure::ticks], "tick"), played.seconds,
                             flags.scenario.seed, metric_table(metrics_of(scenario, moments))));
  if (played.tally.personas.size() > 1)
    console::print(persona_table(metrics_by_persona(scenario, played.tally)) + '\n');
  console::print(flags.no_report ? fmt::format("Data: {}\n", path.string())
                                 : fmt::format("Report: {}\n", (path / kReport).string()));
}

}  // namespace

void PlayFlags::declare(Flags& flags) {
  flags.add("--episodes", episodes, 1, limits::kEpisodes, "How many to play (default 1000)");
  scenario.declare(flags);
  flags.add("--threads", threads, 0, kMostThreads,
            "It never changes the results (default 0: one for each core)");
  flags.add("--out", out, "DIR", "The run folder (default runs/NAME)");
  flags.add("--no-report", no_report, "Write the data files only");
  flags.add("--json", json, "Print each summary as one line of JSON");
}

Path PlayFlags::folder_for(const std::string& name, bool is_one_of_several) const {
  if (out.empty()) return Path("runs") / name;
  return is_one_of_several ? Path(out) / name : Path(out);
}

void play_into_folder(const LoadedScenario& loaded, const PlayFlags& flags, const Path& folder) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, note_interrupt);
  const Scenario& scenario = loaded.scenario;
  const Batch batch{static_cast<std::uint64_t>(flags.scenario.seed), flags.episodes,
                    static_cast<int>(flags.threads)};
  RunFolder run(folder);
  const Played played = play(scenario, batch, run.staged("kills.csv"));
  const RunFacts facts{batch.seed, !loaded.heat_file.empty(), loaded.warnings};
  Value summary = summary_of(scenario, played.tally, batch.seed);

  write_heat(played.tally.heat, run.staged("heat.json"));
  write_file(run.staged("summary.json"), pretty_json(summary));
  write_file(run.staged("tallies.json"), pretty_json(tallies_of(scenario, played.tally)));
  write_inputs(loaded, run.staged("inputs"));
  if (!flags.no_report) write_report(scenario, played.tally, facts, run);
  if (interrupted) throw Interrupted();
  run.finish(
      Value::object({{"scenario", scenario.name}, {"warnings", Value::list_of(loaded.warnings)}}));

  warn_of_troubles(scenario, played.tally, facts, folder);
  if (flags.json) {
    summary.set("scenario", scenario.name);
    summary.set("folder", folder.string());
    console::print(one_line_json(summary) + '\n');
  } else if (!console::is_quiet()) {
    print_table(scenario, played, flags, folder);
  }
}

}  // namespace peril
