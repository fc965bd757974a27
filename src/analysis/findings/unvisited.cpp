#include <fmt/core.h>

#include <numeric>
#include <set>

#include "analysis/finding.h"
#include "analysis/phrase.h"
#include "core/text.h"
#include "validate/validate.h"

namespace peril {
namespace {

constexpr std::size_t kMaxPlaces = 2;
constexpr std::size_t kMinCells = 6;
// Ground this near a visited cell counts as visited.
constexpr int kPassingSteps = 1;
constexpr double kUnvisitedWeight = 0.25;

std::string contents_of(const Cells& sorted, const Scenario& scenario) {
  const GridLayout& layout = scenario.world_def.grid.layout();
  std::set<std::string> names;
  for (const Prop& prop : scenario.world_def.props) {
    if (std::ranges::binary_search(sorted, layout.nearest_index(prop.position)))
      names.insert(in_quotes(scenario.text(prop.entry)));
  }
  return names.empty() ? ""
                       : fmt::format(" It holds {}.", phrase::list({names.begin(), names.end()}));
}

}  // namespace

std::vector<Finding> unvisited_places(const Observations& observed, const Scenario& scenario) {
  // These bots do not explore, so unvisited ground means nothing.
  const BotPlan& bot = scenario.player.bot;
  if (std::holds_alternative<IdlePlan>(bot) || std::holds_alternative<ScriptPlan>(bot)) return {};
  const LevelInfo& level_info = observed.level_info;
  const GridLayout& layout = level_info.layout();
  std::vector<int> is_unvisited(layout.size());
  for (const Foothold& place : footholds(scenario))
    is_unvisited[layout.nearest_index(place.position)] = 1;
  const double ground = std::reduce(is_unvisited.begin(), is_unvisited.end(), 0.0);
  Cells visited;
  for (int cell = 0; cell < layout.size(); ++cell) {
    if (observed.heat.player_ticks[cell] > 0) visited.push_back(cell);
  }
  Flood flood(level_info.grid);
  for (const Flood::Reached& near : flood.from(visited, kPassingSteps)) is_unvisited[near.cell] = 0;
  std::vector<Cells> areas = connected_areas(level_info.grid, is_unvisited);
  std::ranges::stable_sort(areas, std::greater<>(), &Cells::size);

  std::vector<Finding> findings;
  for (Cells& cells : areas) {
    if (cells.size() < kMinCells || findings.size() == kMaxPlaces) break;
    std::ranges::sort(cells);
    const std::string contents = contents_of(cells, scenario);
    move_centre_to_front(cells, layout);
    const double share = static_cast<double>(cells.size()) / ground;
    const char* title = cells.size() > Finding::kWideCells ? "Wide unvisited ground, centred "
                                                           : "Unvisited ground ";
    const std::string text = fmt::format(
        "No episode enters {}, which are {} of the ground in reach. Their danger is unknown.{}",
        level_info.extent_of(cells), phrase::percent(share), contents);
    findings.push_back({Finding::Kind::unvisited, kUnvisitedWeight + share / 2,
                        title + level_info.name_of(cells.front()), text, cells, "share_of_ground",
                        Estimate{share, share, share}});
  }
  return findings;
}

}  // namespace peril
