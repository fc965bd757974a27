#include "report/difficulty_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/phrase.h"
#include "core/text.h"
#include "report/html.h"
#include "store/summary.h"

namespace peril {
namespace {

constexpr std::string_view kPlayersNote =
    "The average player is the scenario's own. The novice makes errors twice as large, and the "
    "expert a third as large.";

std::string spike_paragraph(const std::vector<std::string>& spikes) {
  if (spikes.empty())
    return html::paragraph("There is no spike: no point is surely far above those around it.");
  return html::paragraph(fmt::format(
      "{} {}.", spikes.size() == 1 ? "The difficulty has a spike" : "The difficulty has spikes",
      phrase::list(spikes, spikes.size())));
}

}  // namespace

std::string difficulty_section(const Difficulty& difficulty, const LevelInfo& level_info,
                               Page& page) {
  std::vector<Series> series;
  html::Rows rows;
  for (const Difficulty::Curve& curve : difficulty.curves) {
    rows.push_back({std::string(curve.player), phrase::share_with_interval(curve.win_rate),
                    phrase::with_interval(curve.lives_lost), grouped(curve.episodes)});
    if (curve.stretches.empty()) continue;
    Series& line = series.emplace_back(Series{std::string(curve.player)});
    for (const auto& [seconds, risk] : curve.stretches)
      line.points.emplace_back(seconds, risk.times(100));
  }
  Series marks{.name = "spike", .is_marks = true};
  std::vector<std::string> places;
  for (const auto& [stretch, cell] : difficulty.spikes) {
    marks.points.emplace_back(stretch.seconds, stretch.risk.times(100));
    places.push_back(fmt::format("{} s of travel from the start ({})",
                                 phrase::number(stretch.seconds), level_info.name_of(cell)));
  }
  if (!places.empty()) series.push_back(marks);
  const std::string chart =
      series.empty()
          ? ""
          : spike_paragraph(places) + page.add_lines(series, "Seconds of travel from the start",
                                                     "% hurt or killed in this stretch", {});
  return html::section(
      "Difficulty along the level",
      chart +
          html::table({{"Player"},
                       {"Wins", true},
                       {"Lives' worth of health lost", true},
                       {"Episodes", true}},
                      rows) +
          html::note(fmt::format("{} A line has no point where too few of its players went.",
                                 kPlayersNote)));
}

Value difficulty_json(const Difficulty& difficulty, const LevelInfo& level_info) {
  const auto stretch_json = [](const Difficulty::Stretch& stretch) {
    return Value::object({{"seconds", json_of(stretch.seconds)}, {"risk", json_of(stretch.risk)}});
  };
  Value players = Value::object();
  for (const Difficulty::Curve& curve : difficulty.curves) {
    Value stretches = Value::list();
    for (const Difficulty::Stretch& stretch : curve.stretches)
      stretches.items().push_back(stretch_json(stretch));
    players.set(curve.player, Value::object({{"episodes", curve.episodes},
                                             {"win_rate", json_of(curve.win_rate)},
                                             {"lives_lost", json_of(curve.lives_lost)},
                                             {"stretches", stretches}}));
  }
  Value spikes = Value::list();
  for (const auto& [stretch, cell] : difficulty.spikes)
    spikes.items().emplace_back(stretch_json(stretch)).set("place", level_info.name_of(cell));
  return Value::object({{"players", players}, {"spikes", spikes}});
}

std::string levels_section(std::span<const std::pair<std::string, Value>> levels, Page& page) {
  if (levels.size() < 2) return {};
  std::vector<std::string> names;
  for (const auto& [name, json] : levels) names.push_back(name);
  std::vector<Series> series;
  for (const Member& player : levels.front().second["players"].members()) {
    Series& line = series.emplace_back(Series{player.name});
    for (const auto& [name, json] : levels)
      line.points.emplace_back(
          line.points.size(),
          estimate_in(member(member(json["players"], player.name), "lives_lost")));
  }
  const auto average = series.at(Difficulty::kAverage).points;
  // Nobody loses more lives than they have, so a very hard level may stand out only by its wins.
  std::vector<Estimate> losses;
  std::vector<Estimate> defeats;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    losses.push_back(average[i].second);
    const Estimate wins = estimate_in(member(levels[i].second["players"]["average"], "win_rate"));
    defeats.push_back({1 - wins.value, 1 - wins.high.value_or(1), 1 - wins.low});
  }
  const std::vector<bool> spikes = spikes_in(losses);
  const std::vector<bool> defeat_spikes = spikes_in(defeats);
  Series marks{.name = "spike", .is_marks = true};
  std::vector<std::string> places;
  for (std::size_t i = 0; i < spikes.size(); ++i) {
    if (!spikes[i] && !defeat_spikes[i]) continue;
    marks.points.push_back(average[i]);
    places.push_back("at " + in_quotes(names[i]));
  }
  if (!places.empty()) series.push_back(marks);
  return html::section(
      "Difficulty from level to level",
      spike_paragraph(places) +
          page.add_lines(series, "", "Lives' worth of health lost in a play", {}, names) +
          html::note(kPlayersNote));
}

}  // namespace peril
