#include <fmt/core.h>

#include "cli/console.h"
#include "cli/output.h"
#include "cli/scenario_flags.h"
#include "core/text.h"
#include "files/json/json.h"
#include "report/move_report.h"
#include "store/inputs.h"
#include "store/save.h"
#include "study/trace_comparison.h"

namespace peril {
namespace {

std::string exact_text(Vec point) {
  return fmt::format("({}, {})", thousandths(point.x), thousandths(point.y));
}

Value comparison_json(const TraceComparison& comparison) {
  const auto pair = [](Vec point) { return Value::list({to_pixels(point.x), to_pixels(point.y)}); };
  Value json =
      Value::object({{"matches", !comparison.parting && comparison.outcome == Outcome::playing},
                     {"last_tick", comparison.last_tick},
                     {"largest_error", to_pixels(comparison.largest_error)}});
  if (const auto& parting = comparison.parting) {
    json.set("parts_at", Value::object({{"tick", parting->tick},
                                        {"buttons", parting->buttons},
                                        {"trace", pair(parting->real)},
                                        {"peril", pair(parting->played)}}));
  }
  return json;
}

std::string comparison_text(const TraceComparison& comparison) {
  const std::string error = thousandths(comparison.largest_error);
  if (const auto& parting = comparison.parting) {
    return fmt::format(
        "peril parts from the trace at tick {}, by {} px, with {} held.\n"
        "  The trace is at {}, after a move of {}.\n  peril is at {}, after a move of {}.\n",
        parting->tick, error, parting->buttons.empty() ? "nothing" : in_quotes(parting->buttons),
        exact_text(parting->real), exact_text(parting->real_move), exact_text(parting->played),
        exact_text(parting->played_move));
  }
  if (comparison.outcome != Outcome::playing) {
    return fmt::format(
        "peril follows the trace to tick {}. Then its player has no life left, and the trace goes "
        "on.\n",
        comparison.last_tick);
  }
  return fmt::format("peril follows the trace to its end at tick {}, within {} px.\n",
                     comparison.last_tick, error);
}

class MovesCommand final : public Command {
 public:
  Help help() const override {
    return {"moves",
            "Show how far the player can run and jump, or compare its moves with a trace of the "
            "real game",
            {"peril moves game.json --png jumps.png",
             "peril moves tower.peril.json --set player.air_jumps=1",
             "peril moves tower.peril.json --trace real.csv --origin feet"}};
  }

  void declare(Flags& flags) override {
    flags.add("SCENARIO", file_, "", "A scenario, or a game file");
    declare_settings(flags, settings_);
    flags.add("--png", png_, "FILE", "Also draw the jump arcs");
    flags.add("--force", force_, "Replace that file even if this command did not write it");
    flags.add("--trace", trace_, "FILE",
              "Play this CSV of tick, buttons, x and y, and name the first tick that differs");
    flags.add_choice("--origin", origin_, {"centre", "feet", "top_left"},
                     "The point of the body that the trace follows (default centre)");
    flags.add("--tolerance", tolerance_, "LENGTH", "How far off a position may be (default 1 px)");
    flags.add("--json", json_, "Print it as JSON");
  }

  ExitCode run() override {
    if (!png_.empty() && extension_of(png_) != ".png")
      throw InputError(fmt::format("--png: {} should end in .png", in_quotes(png_)));
    if (trace_.empty() ? !origin_.empty() || !tolerance_.empty() : !png_.empty())
      throw InputError("--origin and --tolerance go with --trace, and --png goes without it");
    // No bot plays here, so none needs to be built or warned of.
    settings_.emplace_back("player.bot=idle");
    LoadedScenario loaded =
        trace_.empty() ? load_game(file_, settings_) : load_scenario(file_, settings_);
    console::warn(loaded.warnings);
    const Vec tile = loaded.scenario.world_def.grid.layout().cell_size();
    const Scale scale{to_pixels(tile.x), to_pixels(tile.y), loaded.scenario.world_def.tick_rate};
    if (!trace_.empty()) return compare(std::move(loaded.scenario), scale);
    show_limits(loaded, scale);
    return kDone;
  }

 private:
  void show_limits(const LoadedScenario& loaded, const Scale& scale) const {
    const Player& player = loaded.scenario.player;
    if (!png_.empty() && !player.abilities.falls)
      throw InputError("--png: a top view has no jumps to draw");
    const MoveLimits limits = move_limits(player.abilities, player.def.half, scale.tick_rate);
    if (!png_.empty()) {
      art_of(loaded);  // Reading the level's pictures makes them inputs, which are never replaced.
      save_output({png_, kPngSignature, "--png", force_},
                  draw_jump_arcs(limits, scale, "The best jumps of " + loaded.scenario.name));
      console::note("Wrote " + png_);
    }
    console::print(json_ ? one_line_json(move_limits_json(limits, scale)) + '\n'
                         : move_limits_text(limits, scale));
  }

  ExitCode compare(Scenario scenario, const Scale& scale) const {
    const Fixed tolerance = tolerance_.empty() ? kPixel : with_error_prefix("--tolerance", [&] {
      return to_integer_units(to_base_units(tolerance_, Type::length, scale), {"it", Type::length});
    });
    const Vec half = scenario.player.def.half;
    Vec to_centre;
    if (origin_ == "feet") to_centre = {0, -half.y};
    if (origin_ == "top_left") to_centre = half;
    const std::vector<RecordedTick> trace = read_recording(trace_, /*with_positions=*/true);
    const TraceComparison comparison = with_error_prefix(trace_, [&] {
      return compare_with_trace(std::move(scenario), trace, to_centre, tolerance);
    });
    const Value json = comparison_json(comparison);
    console::print(json_ ? one_line_json(json) + '\n' : comparison_text(comparison));
    return json["matches"].flag() ? kDone : kCheckFailed;
  }

  std::string file_;
  std::vector<std::string> settings_;
  std::string png_;
  std::string trace_;
  std::string origin_;
  std::string tolerance_;
  bool force_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> moves_command() { return std::make_unique<MovesCommand>(); }

}  // namespace peril
