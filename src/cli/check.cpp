#include <fmt/core.h>

#include "analysis/gate/check.h"
#include "cli/console.h"
#include "cli/play.h"
#include "cli/progress.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/json/json.h"
#include "report/gate/summary.h"
#include "study/gate.h"

namespace peril {
namespace {

constexpr std::int64_t kNoSeed = -1;

class CheckCommand final : public Command {
 public:
  Help help() const override {
    return {"check",
            "Fail if a scenario breaks its `expect`, or has moved from its baseline",
            {"peril check levels/ --baseline levels/baseline.json --update",
             "peril check levels/ --baseline levels/baseline.json",
             "peril check crypt.peril.json    # only what it expects"}};
  }

  void declare(Flags& flags) override {
    flags.add("SCENARIO", arguments_, "", "Scenario files, or folders of *.peril.json");
    flags.add("--baseline", request_.baseline, "FILE", "How they played when last accepted");
    flags.add("--update", request_.updates, "Write the baseline anew, and say what moved");
    flags.add("--exact", request_.is_exact, "Also fail if any episode plays differently");
    flags.add("--strict", is_strict_, "Also fail where the episodes were too few to tell");
    flags.add("--tolerance", request_.tolerances, "METRIC=AMOUNT",
              "A change too small to matter, such as win_rate=0.05 or places=25%; may be repeated");
    flags.add("--episodes", request_.budget, 1, limits::kEpisodes,
              fmt::format("The most to play of each (default {})", request_.budget));
    flags.add("--seed", seed_, 0, kLargestSeed, "By default the baseline's, or else 1");
    declare_settings(flags, scenario_.settings);
    declare_heat(flags, scenario_.heat);
    declare_threads(flags, scenario_.threads);
    output_.declare(flags, "runs/check");
  }

  // An earlier "passed" must not outlive a check that ends in an error.
  void begin() override {
    const Path folder = output_.folder("check");
    if (!request_.updates)
      note_previous_results(folder, RunFolder::remove_results(folder, RunFolder::kCheck));
  }

  // Everything is read before anything is played.
  ExitCode run() override {
    if (seed_ != kNoSeed) request_.seed = seed_;
    request_.flags = replay_flags();
    request_.has_folder =
        arguments_.size() > 1 || std::ranges::any_of(arguments_, [](const std::string& argument) {
          std::error_code missing;
          return std::filesystem::is_directory(argument, missing);
        });
    BalanceGate gate(request_, scenario_files(arguments_),
                     [&](const Path& file) { return scenario_.variant(file, {}); });
    // Warn only now, since the gate refuses some things that a run only warns of.
    for (const BalanceGate::GatedScenario& scenario : gate.gated_scenarios())
      console::warn(scenario.loaded.warnings);
    console::warn(gate.warnings());
    if (request_.updates) return finish_update(gate, {play_all(gate), is_strict_, gate.warnings()});

    RunFolder folder(output_.folder("check"), RunFolder::kCheck);
    std::vector<CheckText> check_texts = play_all(gate);
    for (const BaselineEntry* entry : gate.missing()) {
      check_texts.push_back(check_text_of_missing(*entry));
      if (!output_.json) console::print(terminal_text(check_texts.back()));
    }
    const CheckSummary summary{check_texts, is_strict_, gate.warnings()};
    stage({{"check.json", pretty_json(summary.json())},
           {"junit.xml", summary.junit()},
           {"summary.md", summary.markdown()}},
          folder);
    if (!output_.no_report) stage(summary.pages(), folder);
    finish_folder(folder);
    output_.print(summary.json(), '\n' + summary.verdict() + '\n', folder.path());
    return summary.has_failed() ? kCheckFailed : kDone;
  }

 private:
  std::string replay_flags() const {
    std::string flags;
    for (const std::string& setting : scenario_.settings)
      flags += " --set " + shell_quoted(setting);
    return scenario_.heat.empty() ? flags : flags + " --heat " + shell_quoted(scenario_.heat);
  }

  std::vector<CheckText> play_all(BalanceGate& gate) const {
    std::vector<CheckText> check_texts;
    for (const BalanceGate::GatedScenario& scenario : gate.gated_scenarios())
      check_texts.push_back(play(gate, scenario));
    return check_texts;
  }

  CheckText play(BalanceGate& gate, const BalanceGate::GatedScenario& scenario) const {
    Progress progress(request_.budget);
    const Check result = gate.play(scenario, static_cast<int>(scenario_.threads),
                                   [&](std::int64_t played) { progress.show(played); });
    progress.clear();
    // Each page embeds the chart library, so among several scenarios those that pass get no page.
    const bool has_page =
        !output_.no_report && !request_.updates &&
        (gate.gated_scenarios().size() == 1 || result.verdict() != Verdict::passed);
    CheckText check_text =
        check_text_of({scenario.loaded, result, scenario.baseline, scenario.file.string(),
                       scenario.seed, request_.flags, scenario.obstacles},
                      has_page);
    if (request_.updates) {
      if (!output_.json && !console::is_quiet())
        console::print(update_text(check_text, !scenario.baseline));
    } else if (!output_.json && (!console::is_quiet() || check_text.verdict != Verdict::passed)) {
      console::print(terminal_text(check_text));
    } else if (check_text.verdict == Verdict::unsure) {
      console::warn({check_text.scenario + ": " + check_text.headline()});
    }
    console::flush();
    return check_text;
  }

  ExitCode finish_update(const BalanceGate& gate, const CheckSummary& summary) const {
    console::warn(gate.write_baseline());
    for (const CheckText& check_text : summary.check_texts) {
      for (const CheckCase& item : check_text.cases) {
        if (item.verdict == Verdict::failed && item.kind == CheckCase::Kind::requirement)
          console::warn(
              {fmt::format("{} will still fail: {}", check_text.scenario, item.lines.front())});
      }
    }
    if (output_.json) {
      console::print(one_line_json(summary.json()) + '\n');
    } else if (!console::is_quiet()) {
      console::print(fmt::format("\nBaseline: {}\n", request_.baseline));
    }
    return kDone;
  }

  std::vector<std::string> arguments_;
  GateRequest request_;
  ScenarioFlags scenario_;
  bool is_strict_ = false;
  std::int64_t seed_ = kNoSeed;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace peril
