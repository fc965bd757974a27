#include <fmt/core.h>

#include "cli/command.h"
#include "cli/console.h"
#include "import/formats.h"
#include "report/reports.h"
#include "store/save.h"

namespace peril {
namespace {

class ExportCommand final : public Command {
 public:
  Help help() const override {
    return {
        "export",
        "Lay a run's danger and findings over its Tiled map or Godot scene, in a new file",
        {"peril export runs/crypt", "peril export runs/crypt -o maps/crypt-danger.tmx --force"}};
  }

  void declare(Flags& flags) override {
    flags.add("RUN", folder_, "", "A run folder");
    flags.add("-o,--output", output_, "FILE",
              "The copy (default MAP-danger, in this folder). For Tiled, a PNG of its tiles goes "
              "beside it");
    flags.add("--force", force_, "Replace those files if they exist");
  }

  ExitCode run() override {
    const StoredRun run = read_run(folder_);
    const Path map = level_file_of(run);
    FileCache files;
    const bool is_scene = !map.empty() && level_format_name(map) == "Godot";
    if (!is_scene && (map.empty() || !is_tiled_map(map, files)))
      throw InputError(folder_ +
                       ": its level is no Tiled map and no Godot scene. For other editors, the "
                       "run's danger.csv has each cell's danger");
    const Path copy = output_.empty()
                          ? Path(map.stem().string() + "-danger" + map.extension().string())
                          : Path(output_);
    if (extension_of(copy) != extension_of(map))
      throw InputError(
          fmt::format("{}: the copy has the map's own format, so its name must end in {}",
                      copy.string(), map.extension().string()));
    note_level_as_input(map, {});
    if (!run.level.empty()) note_level_as_input(run.level, {});
    const Destination to_copy{copy, {}, "-o", force_};
    check_destination(to_copy);
    if (is_scene) {
      save_file(to_copy, export_to_godot(run, map));
      console::note(fmt::format(
          "Wrote {}. Open it from any folder of your project; its node \"peril\" lies over {}.",
          copy.string(), map.filename().string()));
      return kDone;
    }
    const Path tiles = Path(copy).replace_extension(".tiles.png");
    const Destination to_tiles{tiles, {}, "-o", force_};
    check_destination(to_tiles);
    TiledExport exported = export_to_tiled(run, map, copy, tiles);
    save_file(to_tiles, std::move(exported.tiles));
    save_file(to_copy, std::move(exported.map));
    console::note(fmt::format("Wrote {}, from {}. Its group \"peril\" holds the new layers.",
                              copy.string(), std::filesystem::proximate(map).string()));
    return kDone;
  }

 private:
  std::string folder_;
  std::string output_;
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace peril
