#include <fmt/core.h>

#include "analysis/examples.h"
#include "analysis/obstacle_areas.h"
#include "analysis/run_analysis.h"
#include "core/text.h"
#include "files/json/json.h"
#include "report/difficulty_report.h"
#include "report/fault_text.h"
#include "report/guess_notes.h"
#include "report/html.h"
#include "report/map_data.h"
#include "report/obstacle_report.h"
#include "report/posts.h"
#include "report/replay.h"
#include "report/reports.h"
#include "report/run_sections.h"
#include "store/episode_log.h"
#include "store/summary.h"

namespace peril {
namespace {

constexpr std::size_t kReplayBytes = 900'000;  // for all of a page's replays together
constexpr std::size_t kMaxFaultsPlayed = 2;
// A suggested trace starts this long before the example's tick.
constexpr int kLeadSeconds = 5;

std::optional<Difficulty> difficulty_in(const StoredRun& run, int threads) {
  if (!run.can_replay() || run.scenario().player.personas().empty()) return std::nullopt;
  Scenario scenario = run.scenario();
  if (!scenario.obstacle_map) scenario.obstacle_map = map_obstacles(scenario, run.loaded.objects);
  return difficulty_of(scenario, run.tally, {run.seed, run.tally.moments.episodes, threads});
}

class RunPage {
 public:
  explicit RunPage(const StoredRun& run)
      : run_(&run),
        analysis_(run.scenario(), run.loaded.objects, run.tally, read_deaths(run)),
        survival_(run.scenario().duration),
        page_{"run", run.scenario().name} {
    ExamplePicker picker;
    std::int64_t episodes = 0;
    read_episode_log(run.folder / "episodes.csv", run.scenario(), run.tally.moments.known,
                     [&](const Result& result) {
                       survival_.add(result);
                       picker.add(result);
                       ++episodes;
                     });
    examples_ = picker.typical();
    check_rows(run, "episodes.csv", episodes, run.tally.moments.episodes);
    if (run.can_replay())
      add_examples(analysis_.findings, run.scenario(), run.seed, run.tally.moments.episodes,
                   examples_.front().example);
  }

  Report report(const Path& home, int threads, const WatchedReport* watched) {
    const Scenario& scenario = run_->scenario();
    const Tally& tally = run_->tally;
    RuleFitter fitter;
    fitter.add_level(analysis_.level_info, analysis_.danger);
    const Rule rule = fitter.fit();
    const std::vector<Heatmap> maps = run_heatmaps(analysis_, tally);
    const std::vector<Mark> marks = marks_of(scenario);
    Report report{verdict_of(scenario, tally), finding_items(home)};

    std::vector<ListItem> listed = finding_items({});
    const bool is_preview = watched && tally.moments.episodes < watched->episodes_wanted;
    if (watched) add_watch(*watched, is_preview);
    add_header(report.verdict);
    add_map(maps, marks, listed);
    add_replays(listed);
    page_.add_map_and_list(
        "Findings",
        list_markup(
            listed,
            fmt::format(
                "In {}, nothing stands out beyond what luck explains. More episodes may show more.",
                counted(tally.moments.sums[Measure::deaths], "death"))) +
            html::note("Brackets hold 95% intervals. Commands start from the run's folder."));
    const std::optional<Difficulty> difficulty =
        is_preview ? std::nullopt : difficulty_in(*run_, threads);
    if (difficulty) page_.body += difficulty_section(*difficulty, analysis_.level_info, page_);
    page_.body += obstacle_tables(analysis_, scenario, tally);
    if (scenario.learned_policy) page_.body += policy_section();
    page_.body += html::section("The general rule", html::paragraph(rule.sentence()));
    page_.body += progress_charts(scenario, tally, survival_, page_);
    page_.body += brains_section(scenario, tally, page_);
    page_.body += number_tables(scenario, tally) + repeat_section();

    report.json =
        findings_json(report.verdict, analysis_.findings, listed, analysis_.level_info, rule);
    add_obstacles(report.json);
    if (difficulty)
      report.json.set("difficulty", difficulty_json(*difficulty, analysis_.level_info));
    report.files = map_files(maps, analysis_.level_info, tally.heat, marks);
    report.files.push_back({"findings.json", pretty_json(report.json)});
    if (used_heat()) std::ranges::move(post_files(scenario), std::back_inserter(report.files));
    report.files.push_back({kReportFile, page_.html()});
    return report;
  }

 private:
  bool used_heat() const { return !run_->loaded.heat_file.empty(); }

  void add_obstacles(Value& json) const {
    if (!run_->tally.obstacles) return;
    for (std::size_t i = 0; i < analysis_.findings.size(); ++i) {
      if (const Obstacle* obstacle = analysis_.findings[i].obstacle)
        add_obstacle_json(*obstacle, analysis_.danger, json.find("findings")->items()[i]);
    }
    json.set("obstacles", obstacles_json(analysis_, run_->scenario()));
  }

  std::string trace_command(const Example& example, const Path& home) const {
    std::string command =
        fmt::format("peril trace {} --episode {}", replay_arguments(*run_, home), example.episode);
    if (example.tick == 0) return command;
    return command +
           fmt::format(
               " --from {} --to {}",
               std::max(0, example.tick - kLeadSeconds * run_->scenario().world_def.tick_rate),
               example.tick);
  }

  std::vector<ListItem> finding_items(const Path& home) const {
    std::vector<ListItem> list;
    list.reserve(analysis_.findings.size());
    for (const Finding& finding : analysis_.findings)
      list.push_back({finding.title, finding.text, finding.cells,
                      finding.example ? trace_command(*finding.example, home) : ""});
    return list;
  }

  void add_watch(const WatchedReport& watched, bool is_preview) {
    page_.loads_local_scripts = true;
    page_.data.set(
        "watch", Value::object({{"file", WatchedReport::kStatusFile}, {"number", watched.number}}));
    if (is_preview) {
      page_.header += html::note(fmt::format(
          "This is an early answer, from {} of {}. It sharpens for as long as the watch runs.",
          grouped(run_->tally.moments.episodes), counted(watched.episodes_wanted, "episode")));
    }
    if (!watched.change.empty()) page_.header += html::paragraph(watched.change, "change");
    page_.body += watched.change_section;
  }

  void add_header(const std::string& verdict) {
    const Scenario& scenario = run_->scenario();
    Warnings warnings = run_->loaded.warnings;
    if (!run_->can_replay())
      warnings.push_back(
          fmt::format("this run was played by engine {}, which engine {} cannot replay",
                      run_->engine, kEngine));
    for (const FaultCount& count : faults_of(run_->tally.state_stats)) {
      const auto [sentence, command] = text_of(count, *run_, "");
      warnings.push_back(fmt::format("{}.\n{}", sentence, command));
    }
    if (!scenario.about.empty()) page_.header += html::note(scenario.about);
    page_.header +=
        html::paragraph(
            verdict + (used_heat() ? " With a heat file. " + posting_text(scenario) : ""),
            "verdict") +
        guess_notes_markup(run_->loaded.document) + key_figures(scenario, run_->tally) +
        html::warnings(warnings);
  }

  void add_map(const std::vector<Heatmap>& maps, const std::vector<Mark>& marks,
               const std::vector<ListItem>& items) {
    const Scenario& scenario = run_->scenario();
    MapView view{.level_info = analysis_.level_info,
                 .marks = marks,
                 .layers = maps,
                 .items = items,
                 .deaths = &analysis_.sample,
                 .persona_title = "Persona",
                 .personas = names_of(scenario.player.personas()),
                 .exposure = &run_->tally.grouped,
                 .tick_rate = scenario.world_def.tick_rate};
    for (int period = 0; period <= period_of(survival_.curve().back().tick, view.tick_rate);
         ++period)
      view.periods.push_back(fmt::format("{} s", kPeriodStarts[period]));
    page_.data.set("map", map_data(run_->loaded, view));
  }

  void add_replays(std::vector<ListItem>& listed) {
    if (!run_->can_replay()) return;
    std::vector<ExamplePicker::Named> chosen = examples_;
    for (std::size_t i = 0; i < listed.size(); ++i) {
      const std::optional<Example>& example = analysis_.findings[i].example;
      if (!example) continue;
      const auto same = std::ranges::find(chosen, *example, &ExamplePicker::Named::example);
      listed[i].replay = static_cast<int>(same - chosen.begin());
      if (same == chosen.end()) chosen.push_back({fmt::format("finding {}", i + 1), *example});
    }
    const std::vector<FaultCount> faults = faults_of(run_->tally.state_stats);
    for (const auto& [fault, record] :
         std::span(faults).first(std::min(faults.size(), kMaxFaultsPlayed))) {
      chosen.push_back({fmt::format("{} {}", run_->scenario().text(record.actor),
                                    kFaultNames[static_cast<std::size_t>(fault)]),
                        {record.episode, record.tick}});
    }
    Value replays = Value::list();
    for (const auto& [name, example] : chosen) {
      Value& replay = replays.items().emplace_back(
          replay_of(run_->scenario(), run_->seed, example, kReplayBytes / chosen.size()));
      replay.set("label", fmt::format("{} (episode {})", name, example.episode));
      replay.set("command", trace_command(example, {}));
    }
    page_.data.set("replays", std::move(replays));
  }

  std::string policy_section() const {
    LevelInfo level_info = analysis_.level_info;
    level_info.remove_enemy_landmarks();
    html::Rows rows;
    for (const ListItem& item : policy_items(run_->scenario(), level_info))
      rows.push_back({item.title, item.text});
    return html::section("What the enemies learned", html::table({{"Enemy"}, {"Does"}}, rows));
  }

  std::string repeat_section() const {
    return html::section(
        "Repeat this run",
        html::paragraph(
            fmt::format("In the run's folder, this gives the digest {} again, with engine {}:",
                        digest_text(run_->tally.digest), run_->engine)) +
            html::command(fmt::format("peril run {} --episodes {} --out ../repeat",
                                      replay_arguments(*run_, ""), run_->tally.moments.episodes)));
  }

  const StoredRun* run_;
  RunAnalysis analysis_;
  Survival survival_;
  std::vector<ExamplePicker::Named> examples_;
  Page page_;
};

}  // namespace

std::string WatchedReport::status_script(std::int64_t number, const std::string& error) {
  return fmt::format("dispatchEvent(new CustomEvent(\"watch\", {{detail: {}}}));\n",
                     one_line_json(Value::object({{"number", number}, {"error", error}})));
}

Report run_report(const StoredRun& run, const Path& home, int threads,
                  const WatchedReport* watched) {
  return RunPage(run).report(home, threads, watched);
}

}  // namespace peril
