#include <fmt/core.h>

#include "cli/console.h"
#include "cli/play.h"
#include "cli/progress.h"
#include "files/shareable.h"
#include "report/reports.h"
#include "store/sweep_file.h"
#include "study/sweep.h"

namespace peril {
namespace {

constexpr std::int64_t kDefaultSteps = 5;
constexpr std::int64_t kMaxSteps = 1000;

class SweepCommand final : public Command {
 public:
  Help help() const override {
    return {
        "sweep",
        "Play the same episodes at every combination of some settings",
        {"peril sweep crypt.peril.json --vary 'player.lives=1,2,3'",
         "peril sweep crypt.peril.json --vary 'player.speed=2..6 tiles/s' --steps 9",
         "peril sweep crypt.peril.json --vary player.params.skill=0..1 --vary 'player.lives=1,3'"}};
  }

  void declare(Flags& flags) override {
    flags.add("SCENARIO", file_, "", "The scenario file");
    flags.add("--vary", varied_, "PATH=A,B,C",
              "A setting as for --set, with its values or LOW..HIGH; may be repeated");
    flags.add("--steps", steps_, 2, kMaxSteps,
              fmt::format("How many values LOW..HIGH stands for (default {})", steps_));
    flags_.declare(flags);
    declare_shard(flags, shard_);
    output_.declare(flags, "runs/NAME-sweep");
  }

  ExitCode run() override {
    const VariantLoader load = [&](const std::vector<std::string>& settings) {
      return flags_.scenario.variant(file_, settings);
    };
    const Batch whole = flags_.batch();
    const Shard shard = shard_.empty() ? Shard() : Shard::in(shard_, whole);
    Fingerprints inputs;
    Sweep sweep = plan_sweep(varied_, static_cast<int>(steps_), load, inputs);
    console::warn(sweep.warnings);
    RunFolder folder(
        output_.folder(sweep.scenario + "-sweep" + (shard_.empty() ? "" : shard.suffix())),
        shard_.empty() ? RunFolder::kSweep : RunFolder::kShard);
    play(sweep, load, shard.part_of(whole));
    sweep.warnings = shareable(sweep.warnings);
    for (Axis& axis : sweep.axes) axis.values = shareable(axis.values);
    if (shard_.empty()) {
      publish(sweep, folder, output_);
      return kDone;
    }
    write_sweep(sweep, folder.staged());
    Value facts = manifest_fields(sweep);
    facts.set("shard", shard_fields(RunFolder::kSweep, shard, whole, inputs));
    finish_folder(folder, facts);
    print_shard(json_of(sweep), shard, whole, output_, folder.path());
    return kDone;
  }

 private:
  static void play(Sweep& sweep, const VariantLoader& load, const Batch& batch) {
    Progress progress(batch.episodes * static_cast<std::int64_t>(sweep.size()));
    std::int64_t played = 0;
    play_sweep(sweep, load, batch, [&](std::int64_t more) { progress.show(played += more); });
  }

  std::string file_;
  std::vector<std::string> varied_;
  std::int64_t steps_ = kDefaultSteps;
  BatchFlags flags_;
  std::string shard_;
  OutputFlags output_;
};

}  // namespace

void publish(const Sweep& sweep, RunFolder& folder, const OutputFlags& output) {
  write_sweep(sweep, folder.staged());
  const Report report = sweep_report(sweep);
  if (!output.no_report) stage(report.files, folder);
  finish_folder(folder, manifest_fields(sweep));
  output.print(report.json, report.verdict_and_table(), folder.path());
}

std::unique_ptr<Command> sweep_command() { return std::make_unique<SweepCommand>(); }

}  // namespace peril
