#include <fmt/core.h>

#include <cmath>

#include "cli/console.h"
#include "cli/level_flags.h"
#include "cli/output.h"
#include "cli/scenario_flags.h"
#include "core/text.h"
#include "files/json/json.h"
#include "import/formats.h"
#include "report/label_list.h"
#include "report/map_drawing.h"
#include "scenario/scenario_file.h"
#include "store/inputs.h"
#include "store/save.h"

namespace peril {
namespace {

Value pair_of(Vec v) { return Value::list({to_pixels(v.x), to_pixels(v.y)}); }

double to_thousandths(double pixels) { return std::round(pixels * kPixel) / kPixel; }

struct ObjectRow {
  std::string id;
  std::string name;
  std::string class_name;
  std::string layer;
  Point at;
};

std::vector<ObjectRow> objects_of(const Level& level) {
  std::vector<ObjectRow> objects;
  objects.reserve(level.objects.size());
  for (const Object& object : level.objects) {
    objects.push_back({object.id, object.tags.name, object.tags.class_name,
                       level.layers[object.layer].tags.name,
                       object.origin.value_or(object.position())});
  }
  return objects;
}

std::vector<ObjectRow> objects_of(const std::vector<Mark>& marks) {
  std::vector<ObjectRow> objects;
  objects.reserve(marks.size());
  for (const Mark& mark : marks) {
    objects.push_back({mark.id,
                       mark.label,
                       std::string(name_of(mark.kind)),
                       "",
                       {to_pixels(mark.position.x), to_pixels(mark.position.y)}});
  }
  return objects;
}

Value json_of(const Grid& grid, const std::vector<ObjectRow>& rows) {
  Value objects = Value::list();
  for (const ObjectRow& object : rows) {
    objects.items().push_back(Value::object({{"id", object.id},
                                             {"name", object.name},
                                             {"class", object.class_name},
                                             {"layer", object.layer},
                                             {"x", to_thousandths(object.at.x)},
                                             {"y", to_thousandths(object.at.y)}}));
  }
  const GridLayout& layout = grid.layout();
  return Value::object({{"width", layout.width()},
                        {"height", layout.height()},
                        {"tile_size", pair_of(layout.cell_size())},
                        {"origin", pair_of(layout.origin())},
                        {"rows", Value::list_of(grid.rows())},
                        {"objects", objects}});
}

std::string text_of(const Grid& grid, const std::vector<ObjectRow>& objects) {
  const GridLayout& layout = grid.layout();
  std::string text = fmt::format("{} by {} cells of {} by {} px, from ({}, {})\n\n{}\n",
                                 layout.width(), layout.height(), thousandths(layout.cell_size().x),
                                 thousandths(layout.cell_size().y), thousandths(layout.origin().x),
                                 thousandths(layout.origin().y), joined(grid.rows(), "\n"));
  if (objects.empty()) return text;
  std::size_t id_width = 7;
  for (const ObjectRow& object : objects) id_width = std::max(id_width, object.id.size());
  constexpr std::string_view kRow = "{:<{}} {:<18} {:<18} {:<18} {}\n";
  text += '\n' + fmt::format(kRow, "id", id_width, "name", "class", "layer", "position");
  for (const auto& [id, name, class_name, layer, at] : objects) {
    text += fmt::format(kRow, id, id_width, name, class_name, layer,
                        fmt::format("{}, {}", to_thousandths(at.x), to_thousandths(at.y)));
  }
  return text;
}

class MapCommand final : public Command {
 public:
  Help help() const override {
    return {
        "map",
        "Show a level or a scenario as it was understood",
        {"peril map crypt.tmx", "peril map crypt.tmx --solid layer=collision --png crypt-map.png",
         "peril map crypt.tmx --solid 'layer=Ground,collides=true' --solid name=wall",
         "peril map world.ldtk --level Caves --solid name=walls --json",
         "peril map crypt.peril.json --png crypt-map.png",
         "peril map crypt.peril.json --set map.solid=layer=walls"}};
  }

  void declare(Flags& flags) override {
    flags_.declare(flags, ", or a scenario");
    declare_settings(flags, settings_);
    flags.add("--png", png_, "FILE", "Also draw it, with labels and a key");
    flags.add("--force", force_, "Replace that file even if this command did not write it");
    flags.add("--json", json_, "Print it as JSON");
  }

  ExitCode run() override {
    if (!png_.empty() && extension_of(png_) != ".png")
      throw InputError(fmt::format("--png: {} should end in .png", in_quotes(png_)));
    if (is_scenario_file(flags_.file)) {
      show_scenario();
    } else {
      show_level();
    }
    return kDone;
  }

 private:
  void show_level() const {
    if (!settings_.empty()) {
      throw InputError(flags_.file +
                       ": --set changes a scenario, and this is a level. Choose its walls with "
                       "--solid, or make a scenario with `peril init`");
    }
    const LevelFlags::Loaded loaded = flags_.load();
    const Level& level = loaded.level;
    if (!png_.empty()) {
      note_level_as_input(flags_.file, flags_.name);
      const std::string file = Path(flags_.file).filename().string();
      draw(loaded.grid, with_error_prefix(flags_.file, [&] { return marks_of(level); }),
           level.name.empty() ? file : file + ": " + level.name);
    }
    if (!json_)
      return console::print(text_of(loaded.grid, objects_of(level)) + '\n' +
                            label_list_text(level));
    Value json = json_of(loaded.grid, objects_of(level));
    json.set("selectors", label_list_json(level));
    console::print(one_line_json(json) + '\n');
  }

  void show_scenario() const {
    if (flags_.has_choices()) {
      throw InputError(flags_.file +
                       ": a scenario names its own level and terrain; those flags are for a level");
    }
    const LoadedScenario loaded = load_scenario(flags_.file, settings_);
    console::warn(loaded.warnings);
    const Scenario& scenario = loaded.scenario;
    const std::vector<Mark> marks = marks_of(scenario);
    const Grid grid = scenario.world_def.open_grid();
    if (!png_.empty()) {
      art_of(loaded);  // Reading the level's pictures makes them inputs, which are never replaced.
      draw(grid, marks,
           fmt::format("{}, {} view", scenario.name,
                       scenario.world_def.is_side_view ? "side" : "top"));
    }
    console::print(json_ ? one_line_json(json_of(grid, objects_of(marks))) + '\n'
                         : text_of(grid, objects_of(marks)));
  }

  void draw(const Grid& grid, const std::vector<Mark>& marks, const std::string& title) const {
    save_output({png_, kPngSignature, "--png", force_}, draw_map(grid, marks, title));
    console::note("Wrote " + png_);
  }

  LevelFlags flags_;
  std::vector<std::string> settings_;
  std::string png_;
  bool force_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> map_command() { return std::make_unique<MapCommand>(); }

}  // namespace peril
