#include <fmt/core.h>

#include <cmath>

#include "cli/console.h"
#include "cli/level_flags.h"
#include "core/text.h"
#include "io/json/print.h"

namespace peril {
namespace {

Value pair_of(Vec v) { return Value::list({to_pixels(v.x), to_pixels(v.y)}); }

double to_thousandths(double pixels) { return std::round(pixels * kPixel) / kPixel; }

Value json_of(const Level& level, const Grid& grid) {
  Value objects = Value::list();
  for (const Object& object : level.objects) {
    const Point at = object.position();
    objects.items().push_back(Value::object({{"id", object.id},
                                             {"name", object.tags.name},
                                             {"class", object.tags.class_name},
                                             {"layer", level.layers[object.layer].tags.name},
                                             {"x", to_thousandths(at.x)},
                                             {"y", to_thousandths(at.y)}}));
  }
  const Frame& frame = level.frame;
  return Value::object({{"width", frame.width()},
                        {"height", frame.height()},
                        {"tile_size", pair_of(frame.cell_size())},
                        {"origin", pair_of(frame.origin())},
                        {"rows", Value::list_of(grid.rows())},
                        {"objects", objects}});
}

std::string text_of(const Level& level, const Grid& grid) {
  const Frame& frame = level.frame;
  std::string text = fmt::format("{} by {} cells of {} by {} px, from ({}, {})\n\n{}\n",
                                 frame.width(), frame.height(), thousandths(frame.cell_size().x),
                                 thousandths(frame.cell_size().y), thousandths(frame.origin().x),
                                 thousandths(frame.origin().y), joined(grid.rows(), "\n"));
  if (level.objects.empty()) return text;
  constexpr std::string_view kRow = "{:<7} {:<18} {:<18} {:<18} {}\n";
  text += '\n' + fmt::format(kRow, "id", "name", "class", "layer", "position");
  for (const Object& object : level.objects) {
    const Point at = object.position();
    text += fmt::format(kRow, object.id, object.tags.name, object.tags.class_name,
                        level.layers[object.layer].tags.name,
                        fmt::format("{}, {}", to_thousandths(at.x), to_thousandths(at.y)));
  }
  return text;
}

class MapCommand final : public Command {
 public:
  Help help() const override {
    return {"map",
            "Show a level as it was understood",
            {"peril map crypt.tmx --solid layer=collision",
             "peril map crypt.tmx --solid layer=Ground,collides=true --solid name=wall",
             "peril map crypt.tmj --solid shapes --json"}};
  }

  void declare(Flags& flags) override {
    flags_.declare(flags);
    flags.add("--json", json_, "Print it as JSON");
  }

  ExitCode run() override {
    const auto [level, grid] = flags_.load();
    console::print(json_ ? one_line_json(json_of(level, grid)) + '\n' : text_of(level, grid));
    return kDone;
  }

 private:
  LevelFlags flags_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> map_command() { return std::make_unique<MapCommand>(); }

}  // namespace peril
