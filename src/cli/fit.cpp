#include <fmt/core.h>

#include "cli/console.h"
#include "cli/log_flags.h"
#include "cli/play.h"
#include "cli/progress.h"
#include "core/text.h"
#include "files/json/json.h"
#include "study/fit.h"

namespace peril {
namespace {

// By default, one try plays about this many episodes over all levels, and this many of each.
constexpr std::int64_t kEpisodesPerTry = 600;
constexpr std::int64_t kFewestFitEpisodes = 30;
constexpr std::string_view kMark = "Fitted by peril";
constexpr std::int64_t kMaxPlays = 1'000'000;
constexpr std::array<std::string_view, 5> kOutcomeNames{"too_small", "unrelated", "no_better",
                                                        "unsure", "better"};
constexpr std::array<std::string_view, 3> kGroupNames{"level", "player", "play"};

std::string verdict_of(const Fit& fit, const Playtest& playtest) {
  switch (fit.outcome) {
    case Fit::Outcome::too_small:
      return fmt::format(
          "The log is too small to help. It has {} in {}, and a fit needs at least {} deaths in {} "
          "plays.",
          counted(playtest.deaths(), "death"), counted(std::ssize(playtest.plays), "play"),
          kMinDeathsToFit, kMinPlaysToFit);
    case Fit::Outcome::unrelated:
      return "Fitting did not help: the bot dies in other places than these people did. If the "
             "log's units are not the level's pixels, give --scale, --offset or --y-up. Otherwise "
             "check that the scenario has the game's enemies and moves.";
    case Fit::Outcome::no_better:
      return "Fitting did not help: on the plays that were left out, the fitted bot did no better "
             "than the unfitted one. Either the bot plays like these people already, or the log is "
             "too small to help.";
    case Fit::Outcome::unsure:
      return "The fitted bot did better on the plays that were left out, but by no more than luck "
             "could explain. The log is too small to be sure that it helps.";
    default:
      return "The fitted bot is clearly nearer to these people, on plays that it was not fitted "
             "to.";
  }
}

std::string tables_of(const Fit& fit) {
  const std::string_view group = kGroupNames[static_cast<std::size_t>(fit.left_out)];
  std::string text = fmt::format(
      "\nLeft out for the test: {}{}.\n", counted(fit.groups_left_out, group),
      fit.left_out == Fit::LeftOut::plays ? "" : ", with " + counted(fit.plays_left_out, "play"));
  text += fmt::format("  {:<34}{:>8}{:>10}{:>8}\n", "", "people", "unfitted", "fitted");
  text += fmt::format("  {:<34}{:>8.2f}{:>10.2f}{:>8.2f}\n", "Deaths in a play", fit.people_deaths,
                      fit.unfitted.deaths, fit.fitted.deaths);
  text += fmt::format("  {:<34}{:>8}{:>10.2f}{:>8.2f}\n", "Agreement on where (1 is perfect)", "",
                      fit.unfitted.correlation, fit.fitted.correlation);
  if (!fit.helps()) return text;
  text += fmt::format("\n  {:<16}{:>14}{:>14}\n", "setting", "before", "fitted");
  for (std::size_t i = 0; i < kFittedSettings; ++i) {
    const FittedSetting& setting = fitted_settings()[i];
    const auto shown = [&](double value) {
      const Value stated = setting.text_of(value);
      return stated.is_text() ? stated.text() : one_line_json(stated);
    };
    text += fmt::format("  {:<16}{:>14}{:>14}\n", setting.name, shown(fit.before[i]),
                        shown(fit.after[i]));
  }
  return text;
}

Value json_of(const Fit& fit, const Playtest& playtest) {
  Value json = Value::object({{"outcome", kOutcomeNames[static_cast<std::size_t>(fit.outcome)]},
                              {"verdict", verdict_of(fit, playtest)},
                              {"plays", playtest.plays.size()},
                              {"deaths", playtest.deaths()}});
  if (fit.outcome == Fit::Outcome::too_small) return json;
  const auto agreement = [](const Fit::Agreement& of) {
    return Value::object({{"deaths_per_play", of.deaths}, {"correlation", of.correlation}});
  };
  json.set("left_out", Value::object({{"by", kGroupNames[static_cast<std::size_t>(fit.left_out)]},
                                      {"count", fit.groups_left_out},
                                      {"plays", fit.plays_left_out},
                                      {"deaths_per_play", fit.people_deaths},
                                      {"unfitted", agreement(fit.unfitted)},
                                      {"fitted", agreement(fit.fitted)},
                                      {"gain", fit.gain},
                                      {"gain_error", fit.gain_error}}));
  if (fit.helps()) json.set("params", scenario_with(fit.after)["player"]["params"]);
  return json;
}

class FitCommand final : public Command {
 public:
  Help help() const override {
    return {"fit",
            "Fit the seeker to a log of people's deaths, and write a file that scenarios extend",
            {"peril fit levels/ --log playtest.csv",
             "peril fit cave.peril.json --log deaths.csv --plays 25 -o testers.json"}};
  }

  void declare(Flags& flags) override {
    flags.add("SCENARIO", files_, "",
              "The scenarios of the levels that were played, or folders of them");
    flags.add("--log", log_, "FILE", "A CSV file with a row for each death");
    flags.add("-o,--output", output_, "FILE", "The file to write (default fitted.json)");
    flags.add("--plays", plays_, 1, kMaxPlays,
              "How often each level was played. Without it, only plays with a death are compared");
    flags.add("--person", person_, "COLUMN", "The column of who played");
    flags.add(
        "--episodes", flags_.episodes, kFewestFitEpisodes, kMaxPlays,
        "Of each level, for each try of some 90 (default 600 over all levels, and at least 30)");
    flags.add("--json", json_, "Print the result as one line of JSON");
    flags_.scenario.declare_without_heat(flags);
    declare_threads(flags, flags_.scenario.threads);
    log_flags_.declare(flags, /*has_positions=*/false);
  }

  ExitCode run() override {
    if (log_.empty()) throw InputError("it needs --log FILE.csv");
    PlaytestRequest request{log_, log_flags_.options(), {}, plays_};
    request.options.person = person_;
    std::vector<LoadedScenario> levels;
    for (const Path& file : scenario_files(files_)) {
      const Scenario& scenario = levels.emplace_back(flags_.scenario.load(file)).scenario;
      if (scenario.player.personas().empty())
        throw InputError(file.string() +
                         ": its bot is not the seeker, and only the seeker can be fitted");
      request.to_pixels.push_back(
          log_flags_.to_pixels(bounds_of(scenario.world_def.grid.layout())));
    }
    const Playtest playtest = read_playtest(request, levels);
    console::warn(playtest.warnings);
    const Destination destination{output_, kMark, "-o"};
    check_destination(destination);

    const Fit fit = play(levels, playtest);
    Value json = json_of(fit, playtest);
    const bool helps = fit.helps();
    if (helps) {
      save_output(destination,
                  fmt::format("// {} to {} in {}.\n", kMark, counted(playtest.deaths(), "death"),
                              counted(std::ssize(playtest.plays), "play")) +
                      pretty_json(scenario_with(fit.after)));
      json.set("file", output_);
    }
    console::print(json_ ? one_line_json(json) + '\n'
                         : wrapped_text(json["verdict"].text()) +
                               (fit.outcome == Fit::Outcome::too_small ? "" : tables_of(fit)));
    console::note(helps ? fmt::format(R"(Saved. To use it, put {} last in a scenario's "extends".)",
                                      in_quotes(output_))
                        : output_ + " was not written.");
    if (helps) warn_of_own_settings();
    return kDone;
  }

 private:
  Fit play(std::span<LoadedScenario> levels, const Playtest& playtest) const {
    Batch batch = flags_.batch();
    if (flags_.episodes == 0)
      batch.episodes = std::max(kFewestFitEpisodes, kEpisodesPerTry / std::ssize(levels));
    Progress progress(Progress::kUnknown);
    std::int64_t played = 0;
    return fit_seeker(levels, playtest, batch,
                      [&](std::int64_t more) { progress.show(played += more); });
  }

  // What a scenario states itself wins over what it extends.
  void warn_of_own_settings() const {
    for (const Path& file : scenario_files(files_)) {
      const Value own = read_json(file);
      for (const FittedSetting& setting : fitted_settings()) {
        if (const Value& value = own["player"]["params"][setting.name]; !value.is_null())
          console::warn({value.where() + ": remove this, or it will win over the fitted value"});
      }
    }
  }

  std::vector<std::string> files_;
  std::string log_;
  std::string output_ = "fitted.json";
  std::string person_;
  std::int64_t plays_ = 0;
  bool json_ = false;
  BatchFlags flags_;
  LogFlags log_flags_;
};

}  // namespace

std::unique_ptr<Command> fit_command() { return std::make_unique<FitCommand>(); }

}  // namespace peril
