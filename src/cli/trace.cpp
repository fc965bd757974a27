#include <fmt/core.h>

#include "cli/console.h"
#include "cli/scenario_flags.h"
#include "core/limits.h"
#include "io/json/print.h"
#include "io/trace/recorder.h"
#include "report/story.h"

namespace peril {
namespace {

class TraceCommand final : public Command {
 public:
  Help help() const override {
    return {"trace",
            "Replay one episode, tick by tick",
            {"peril trace crypt.peril.json --episode 17",
             "peril trace crypt.peril.json --episode 17 --seed 5 --json"}};
  }

  void declare(Flags& flags) override {
    flags.add("SCENARIO", file_, "", "The scenario file");
    flags.add("--episode", number_, 0, limits::kEpisodes, "Its number in kills.csv (default 0)");
    flags_.declare(flags);
    flags.add("--json", json_, "Print a line of JSON for each tick, with every actor");
  }

  ExitCode run() override {
    const LoadedScenario loaded = flags_.load(file_);
    Recorder recorder(loaded.scenario);
    Episode episode(loaded.scenario, &recorder);
    episode.start(flags_.seed, number_);
    print_tick(episode, recorder);
    while (!episode.over()) {
      episode.step();
      print_tick(episode, recorder);
    }
    return kDone;
  }

 private:
  void print_tick(const Episode& episode, Recorder& recorder) const {
    const Tick tick = episode.world().tick();
    const Value events = recorder.take_events(episode);
    if (json_) {
      console::print(
          one_line_json(Value::object(
              {{"tick", tick}, {"actors", recorder.actors(episode.world())}, {"events", events}})) +
          '\n');
      return;
    }
    for (const Value& event : events.items())
      console::print(fmt::format("{:>6}  {}\n", tick, tell(event)));
  }

  std::string file_;
  std::int64_t number_ = 0;
  ScenarioFlags flags_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> trace_command() { return std::make_unique<TraceCommand>(); }

}  // namespace peril
