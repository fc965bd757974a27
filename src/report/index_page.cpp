#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "files/json/json.h"
#include "report/difficulty_report.h"
#include "report/html.h"
#include "report/metric_text.h"
#include "report/reports.h"
#include "store/summary.h"

namespace peril {
namespace {

struct RankedRun {
  Path folder;
  std::int64_t episodes = 0;
  std::optional<Metric> wins;  // A scenario with no goal has no win rate.
  Metric deaths;
  std::string finding;
  Value difficulty;  // It is null unless the seeker played for a goal.
};

Metric metric_in(const Value& summary, const char* name, bool is_share) {
  return {.is_share = is_share, .estimate = estimate_in(summary["metrics"][name])};
}

RankedRun ranked_run(const Path& folder) {
  const Value summary = read_json(folder / "summary.json");
  RankedRun entry{folder, summary["episodes"].integer(), std::nullopt,
                  metric_in(summary, "deaths_per_minute", false)};
  if (!summary["goal"].items().empty()) entry.wins = metric_in(summary, "win_rate", true);
  const Value report = read_json(folder / "findings.json");
  const Value& findings = report["findings"];
  entry.difficulty = report["difficulty"];
  if (!findings.items().empty()) entry.finding = findings.items().front()["title"].text();
  return entry;
}

std::string ranking(std::span<const RankedRun> entries, Page& page) {
  if (entries.empty()) return {};
  html::Rows rows;
  std::vector<std::string> links;
  Bars bars;
  for (const RankedRun& entry : entries) {
    const std::string name = entry.folder.filename().string();
    links.push_back(fmt::format("./{}/{}", html::url_encoded(name), kReportFile));
    rows.push_back({name, std::to_string(links.size()),
                    entry.wins ? text_of(*entry.wins).with_interval() : "-",
                    text_of(entry.deaths).with_interval(), grouped(entry.episodes), entry.finding});
    bars.emplace_back(name, entry.wins ? entry.wins->estimate.times(100) : entry.deaths.estimate);
  }
  return html::table({{"Scenario"},
                      {"Rank", true},
                      {"Win rate", true},
                      {"Deaths a minute", true},
                      {"Episodes", true},
                      {"First finding"}},
                     rows, links) +
         (entries.front().wins ? page.add_bars(bars, "% of episodes won", 100)
                               : page.add_bars(bars, "Deaths a minute"));
}

// Pads each number in the name, so that "level2" sorts before "level10".
std::string natural_key(std::string_view name) {
  constexpr std::string_view kDigits = "0123456789";
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.size(), name.find_first_not_of(kDigits));
    key +=
        digits == 0 ? std::string(1, name.front()) : fmt::format("{:0>20}", name.substr(0, digits));
    name.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return key;
}

std::string curve_across(std::span<const RankedRun> entries, Page& page) {
  std::vector<std::pair<std::string, Value>> levels;
  for (const RankedRun& entry : entries) {
    if (!entry.difficulty.is_null())
      levels.emplace_back(entry.folder.filename().string(), entry.difficulty);
  }
  std::ranges::sort(levels, {}, [](const auto& level) {
    return std::pair(natural_key(level.first), level.first);
  });
  return levels_section(levels, page);
}

}  // namespace

std::string index_page(const std::vector<Path>& runs, const std::string& title) {
  std::vector<RankedRun> entries;
  entries.reserve(runs.size());
  for (const Path& run : runs) entries.push_back(ranked_run(run));
  std::ranges::stable_sort(entries, {}, [](const RankedRun& entry) {
    return std::tuple(!entry.wins, entry.wins ? entry.wins->estimate.value : 0,
                      -entry.deaths.estimate.value);
  });
  Page page{"runs", title};
  page.header =
      html::paragraph(
          fmt::format("{}, the hardest first.", counted(std::ssize(entries), "scenario")),
          "verdict") +
      html::note("Brackets hold 95% intervals. Where two overlap, their order may be luck.");
  const auto first_without_goal =
      std::ranges::find_if(entries, [](const RankedRun& entry) { return !entry.wins; });
  page.body = curve_across(entries, page);
  page.body += html::section("With a goal, by win rate",
                             ranking({entries.begin(), first_without_goal}, page));
  page.body += html::section("With no goal, by deaths a minute",
                             ranking({first_without_goal, entries.end()}, page));
  return page.html();
}

}  // namespace peril
