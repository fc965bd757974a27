#include "report/fault_text.h"

#include <fmt/core.h>

#include "core/text.h"

namespace peril {

std::string replay_arguments(const StoredRun& run, const Path& folder) {
  const auto input = [&](const char* name) {
    return shell_quoted((folder / "inputs" / name).generic_string());
  };
  return fmt::format("{} --seed {}{}", input("scenario.json"), run.seed,
                     run.loaded.heat_file.empty() ? "" : " --heat " + input("heat.json"));
}

FaultText text_of(const FaultCount& count, const StoredRun& run, const Path& folder) {
  const Scenario& scenario = run.scenario();
  const FaultRecord& record = count.record;
  const std::string actor = scenario.text(record.actor);
  std::string what = actor + (count.fault == Fault::stuck ? " got stuck" : " went quiet");
  std::string state = ", in its state " + in_quotes(scenario.text(record.state));
  if (record.actor.name == scenario.world_def.player) {
    what = count.fault == Fault::stuck
               ? "the seeker got stuck, which is a fault of peril and not of the level,"
               : "the bot found no way on to the goal";
    state = ",";
  }
  return {fmt::format("{} in {}: first in episode {}, from tick {}{} at ({:.0f}, {:.0f})", what,
                      counted(record.episodes, "episode"), record.episode, record.tick, state,
                      to_pixels(record.position.x), to_pixels(record.position.y)),
          fmt::format("peril trace {} --episode {} {}", replay_arguments(run, folder),
                      record.episode, shell_quoted("--actor=" + actor))};
}

}  // namespace peril
