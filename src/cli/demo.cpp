#include <fmt/core.h>

#include "cli/console.h"
#include "cli/play.h"
#include "core/embedded.h"
#include "files/json/json.h"

namespace peril {

EmbeddedFiles demo_files();

namespace {

class DemoCommand final : public Command {
 public:
  Help help() const override {
    return {"demo",
            "Run a built-in scenario and write its report; it needs no file",
            {"peril demo", "peril demo --out first-look",
             "peril demo --set player.params.skill=0.9 --out runs/demo-expert"}};
  }

  void declare(Flags& flags) override { flags_.declare(flags); }

  ExitCode run() override {
    const EmbeddedFile& file = demo_files().front();
    LoadedScenario loaded = flags_.scenario.load(parse_json(file.bytes, {"the demo"}), file.name);
    const Path path = flags_.folder_for(loaded.scenario.name, false);
    flags_.check(loaded.scenario);
    const std::unique_ptr<RunFolder> folder = lock_run_folder(loaded, flags_, path);
    move_aside_unless_resumed(*folder, flags_.resumes);
    play_into_folder(std::move(loaded), flags_, *folder);
    console::note(
        fmt::format("\nOpen the report, and press \"Play an example\" under the first finding to "
                    "see why that pit is "
                    "unfair.\nThe scenario is {}, to copy and edit.",
                    (path / "inputs" / "scenario.json").string()));
    return kDone;
  }

 private:
  PlayFlags flags_;
};

}  // namespace

std::unique_ptr<Command> demo_command() { return std::make_unique<DemoCommand>(); }

}  // namespace peril
