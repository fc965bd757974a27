
#include "study/tune.h"
#include "cli/console.h"
#include "cli/play.h"
#include "cli/progress.h"
#include "report/reports.h"

namespace peril {
namespace {

// With fewer episodes, nearly any value would seem to meet the target.
constexpr std::int64_t kFewestTuningEpisodes = 100;
constexpr std::int64_t kMaxTuningEpisodes = 100'000'000;

class TuneCommand final : public Command {
 public:
  Help help() const override {
    return {"tune",
            "Find the value of a setting that meets a target, and confirm it on fresh seeds",
            {"peril tune crypt.peril.json --vary 'player.speed=2..6 tiles/s' --target win_rate=0.6",
             "peril tune crypt.peril.json --vary player.lives=1..9 --target time_to_win=40"}};
  }

  void declare(Flags& flags) override {
    flags.add("SCENARIO", file_, "", "The scenario file");
    flags.add("--vary", varied_, "PATH=LOW..HIGH", "A setting as for --set, with its range");
    flags.add("--target", target_, "METRIC=VALUE", "What to meet");
    flags.add("--episodes", flags_.episodes, kFewestTuningEpisodes, kMaxTuningEpisodes,
              "For each value tried (default 1000); one that comes close gets 8 times as many");
    flags_.scenario.declare(flags);
    declare_threads(flags, flags_.scenario.threads);
    output_.declare(flags, "runs/NAME-tuning");
  }

  ExitCode run() override {
    if (varied_.empty() || target_.empty())
      throw InputError("it needs --vary PATH=LOW..HIGH and --target METRIC=VALUE");
    const std::string name = flags_.scenario.load(file_).scenario.name;
    RunFolder folder(output_.folder(name + "-tuning"), RunFolder::kTuning);
    const Tuning tuning = play();
    const Report report = tuning_report(tuning);
    output_.publish(report, "tuning.json", report.verdict_and_table(), folder);
    if (tuning.outcome == Tuning::Outcome::met) return kDone;
    if (console::is_quiet()) console::warn({report.verdict});
    return kCheckFailed;
  }

 private:
  Tuning play() const {
    Progress progress(Progress::kUnknown);
    std::int64_t played = 0;
    return tune(
        varied_, target_,
        [&](const std::vector<std::string>& settings) {
          return flags_.scenario.variant(file_, settings);
        },
        flags_.batch(), [&](std::int64_t more) { progress.show(played += more); });
  }

  std::string file_;
  std::string varied_;
  std::string target_;
  BatchFlags flags_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> tune_command() { return std::make_unique<TuneCommand>(); }

}  // namespace peril
