#include <fmt/core.h>

#include <numeric>

#include "cli/console.h"
#include "cli/level_flags.h"
#include "cli/log_flags.h"
#include "cli/play.h"
#include "core/text.h"
#include "files/json/settings.h"
#include "files/shareable.h"
#include "import/formats.h"
#include "report/reports.h"
#include "store/heat_file.h"
#include "store/inputs.h"

namespace peril {
namespace {

double parse_positive(const std::string& text, std::string_view flag) {
  const double number = parse_number(text).value_or(0);
  if (number < kSmallestNumber || number > kLargestNumber)
    throw InputError(
        fmt::format("{}: expected a number above 0, but found {}", flag, in_quotes(text)));
  return number;
}

class HeatmapCommand final : public Command {
 public:
  Help help() const override {
    return {
        "heatmap",
        "Make a heat file, maps and findings from any game's kill log",
        {"peril heatmap kills.csv",
         "peril heatmap day-*.csv.gz --where 'map=London Docks' --cell-size 16 --image docks.png",
         "peril heatmap raw.csv --columns 'time,victim_x,victim_y,victim_z' --where 'victim_z<100'",
         "peril heatmap kills.csv --positions positions.csv --sample-seconds 0.5 --map "
         "crypt.peril.json --scale 32 --y-up"}};
  }

  void declare(Flags& flags) override {
    flags.add("LOG", logs_, "",
              "CSV files with a row for each death: plain, or .gz, .zst, .xz, .bz2, .zip or .tar");
    flags.add("--cell-size", cell_size_, "N",
              "In the log's units times --scale (default the level's tile, or a round size that "
              "suits the log)");
    flags.add("--pool", pooled_, "COLUMN",
              "Count the rows together although this column holds several levels, events or "
              "victims; `files` for logs that seem to differ. May be repeated");
    flags.add("--positions", positions_, "FILE",
              "A log of where players were, which turns counts into risk; may be repeated");
    flags.add("--sample-seconds", sample_seconds_, "N",
              "The time that a row of positions stands for (default 1)");
    flags.add("--image", image_, "FILE",
              "A picture to draw over, whose pixels the positions are in");
    level_.declare_as_flag(flags, "--map",
                           "A level or a scenario to draw over. Its walls bound the smoothing, and "
                           "its objects name the places");
    log_flags_.declare(flags, /*has_positions=*/true);
    declare_threads(flags, threads_);
    output_.declare(flags, "runs/LOG");
  }

  ExitCode run() override {
    const std::string file = Path(logs_.front()).filename().string();
    const std::string name = file.substr(0, file.find('.', 1));
    RunFolder folder(output_.folder(name), RunFolder::kHeatmap);
    const Backdrop backdrop = read_backdrop();
    read_flags();
    Logs logs = read_logs(request_);
    console::warn(logs.warnings);
    if (backdrop.grid) logs.heat.walls = walls_under(logs.heat, *backdrop.grid).rows(kSolid);

    const Heat& heat = logs.heat;
    Report report{log_verdict(logs)};
    report.json = Value::object({{"format", kFormat}, {"verdict", report.verdict}});
    if (!output_.no_report) report = log_report(logs, request_, backdrop, name);
    write_heat(heat, folder.staged("heat.json"));
    stage(report.files, folder);
    finish_folder(folder, Value::object({{"warnings", Value::list_of(shareable(logs.warnings))}}));
    report.json.set("deaths", std::reduce(heat.player_deaths.begin(), heat.player_deaths.end()));
    output_.print(report.json,
                  wrapped_text(report.verdict) + '\n' +
                      (output_.no_report ? "" : findings_text(report.findings, kFindingsPrinted)),
                  folder.path());
    return kDone;
  }

 private:
  Backdrop read_backdrop() {
    Backdrop backdrop;
    FileCache files;
    if (level_.file.empty() && level_.has_choices())
      throw InputError(
          "give the level's file with --map. --level and the selectors only choose within it");
    if (!level_.file.empty() && is_scenario_file(level_.file)) {
      const LoadedScenario loaded = ScenarioFlags().load(level_.file);
      backdrop = {loaded.scenario.world_def.open_grid(), loaded.objects, art_of(loaded),
                  loaded.scenario.world_def.zones};
    } else if (!level_.file.empty()) {
      const LevelFlags::Loaded loaded = level_.load();
      backdrop = {loaded.grid, loaded.level.objects, read_art(level_.file, level_.name, files)};
    }
    if (!image_.empty()) {
      read_file(image_);  // This throws with the real cause if the file cannot be read.
      backdrop.art = {};
      const std::optional<int> picture = backdrop.art.picture(image_, files);
      if (!picture) throw InputError(image_ + ": this is no PNG, JPEG, GIF or BMP picture");
      backdrop.art.place(*picture, {});
      const Art::Picture& size = backdrop.art.pictures().front();
      request_.background = {{}, {1.0 * size.width, 1.0 * size.height}};
    }
    if (backdrop.grid) {
      request_.background = bounds_of(backdrop.grid->layout());
      request_.cell_size = to_pixels(backdrop.grid->layout().cell_size().x);
    }
    return backdrop;
  }

  void read_flags() {
    request_.kills = {logs_.begin(), logs_.end()};
    request_.positions = {positions_.begin(), positions_.end()};
    request_.options = log_flags_.options();
    request_.options.pooled = pooled_;
    request_.options.threads = static_cast<int>(threads_);
    if (!cell_size_.empty()) request_.cell_size = parse_positive(cell_size_, "--cell-size");
    if (!sample_seconds_.empty())
      request_.sample_seconds = parse_positive(sample_seconds_, "--sample-seconds");
    if (!sample_seconds_.empty() && positions_.empty())
      throw InputError("--sample-seconds needs --positions");
    request_.options.ignores_seconds = !sample_seconds_.empty();
    request_.to_pixels = log_flags_.to_pixels(request_.background);
  }

  std::vector<std::string> logs_;
  std::vector<std::string> positions_;
  std::vector<std::string> pooled_;
  std::string cell_size_;
  std::string sample_seconds_;
  std::string image_;
  std::int64_t threads_ = 0;
  LevelFlags level_;
  LogFlags log_flags_;
  LogRequest request_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> heatmap_command() { return std::make_unique<HeatmapCommand>(); }

}  // namespace peril
