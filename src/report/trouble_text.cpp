#include "report/trouble_text.h"

#include <fmt/core.h>

#include "core/shell.h"
#include "core/text.h"

namespace peril {

std::string RunFacts::replay_arguments(const Path& folder) const {
  const auto input = [&](const char* name) {
    return shell_word((folder / "inputs" / name).string());
  };
  return fmt::format("{} --seed {}{}", input("scenario.json"), seed,
                     used_heat ? " --heat " + input("heat.json") : "");
}

TroubleText text_of(const TroubleCount& count, const Scenario& scenario, const RunFacts& facts,
                    const Path& folder) {
  const Trouble& trouble = count.trouble;
  const std::string actor = scenario.text(trouble.actor);
  std::string what = actor + (count.fault == Fault::stuck ? " got stuck" : " went quiet");
  std::string state = ", in its state " + in_quotes(scenario.text(trouble.state));
  if (trouble.actor.name == scenario.stage.player) {
    what = count.fault == Fault::stuck
               ? "the seeker got stuck, which is a fault of peril and not of the level,"
               : "the player had no way left to the goal";
    state = ",";
  }
  return {fmt::format("{} in {}: first in episode {}, from tick {}{} at ({:.0f}, {:.0f})", what,
                      counted(trouble.episodes, "episode"), trouble.episode, trouble.tick, state,
                      to_pixels(trouble.position.x), to_pixels(trouble.position.y)),
          fmt::format("peril trace {} --episode {} {}", facts.replay_arguments(folder),
                      trouble.episode, shell_word("--actor=" + actor))};
}

}  // namespace peril
