#include <fmt/core.h>

#include <list>
#include <map>

#include "cli/play.h"
#include "cli/watch.h"
#include "core/text.h"
#include "platform/paths.h"
#include "store/folder.h"

namespace peril {
namespace {

class RunCommand final : public Command {
 public:
  Help help() const override {
    return {"run",
            "Play episodes, and write a run folder with heatmaps and a report",
            {"peril run crypt.peril.json", "peril run crypt.peril.json --watch",
             "peril run crypt.peril.json --episodes 10000 --out runs/before",
             "peril run crypt.peril.json --heat runs/before/heat.json --out runs/after",
             "peril run crypt.peril.json --set player.speed=5 --set enemies.horde.params.speed=3",
             "peril run crypt.peril.json --precision win_rate=0.02",
             "peril run crypt.peril.json --episodes 100000 --shard 2/8",
             "peril run crypt.peril.json --episodes 1000000 --resume",
             "peril run scenarios/ --no-report --json"}};
  }

  void declare(Flags& flags) override {
    flags.add("SCENARIO", arguments_, "",
              "Scenario files, or folders of *.peril.json; several get a subfolder each");
    flags_.declare(flags);
    declare_shard(flags, flags_.shard);
    flags.add("--watch", watches_,
              "Play again whenever the level or the scenario is saved, and show what changed");
  }

  // Everything is checked before anything is written.
  ExitCode run() override {
    const std::vector<Path> files = scenario_files(arguments_);
    const bool several = files.size() > 1 || files.front() != arguments_.front();
    if (watches_) {
      if (several || flags_.resumes || !flags_.shard.empty() || !flags_.precision.empty())
        throw InputError(
            "--watch takes one scenario file, and no --resume, --shard or --precision");
      watch(files.front(), flags_);
    }
    if (!flags_.shard.empty()) flags_.output.no_report = true;
    if (several) check_parent(flags_.output);
    std::vector<LoadedScenario> scenarios;
    std::map<std::string, Path> files_by_name;
    for (const Path& file : files) {
      const std::string& name = scenarios.emplace_back(flags_.scenario.load(file)).scenario.name;
      if (const auto [other, is_new] = files_by_name.emplace(platform::folded_name(name), file);
          !is_new) {
        throw InputError(
            fmt::format("{} and {} would share the run folder {}; rename one, or run them apart",
                        other->second.string(), file.string(), in_quotes(name)));
      }
      flags_.check(scenarios.back().scenario);
    }
    // All folders are locked up front, so that a concurrent run is refused before it replaces any.
    // They are released in reverse order, since the first may have created their parent.
    std::list<std::unique_ptr<RunFolder>> locked;
    for (const LoadedScenario& loaded : scenarios)
      locked.push_front(
          lock_run_folder(loaded, flags_, flags_.folder_for(loaded.scenario.name, several)));
    for (const auto& folder : locked) move_aside_unless_resumed(*folder, flags_.resumes);
    std::vector<Path> folders;
    auto next = locked.rbegin();
    for (LoadedScenario& loaded : scenarios) {
      RunFolder& folder = **next++;
      folders.push_back(folder.path());
      play_into_folder(std::move(loaded), flags_, folder);
    }
    if (several && !flags_.output.no_report)
      write_index(flags_.output.parent(), folders, flags_.output.json);
    return kDone;
  }

 private:
  std::vector<std::string> arguments_;
  PlayFlags flags_;
  bool watches_ = false;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<RunCommand>(); }

}  // namespace peril
