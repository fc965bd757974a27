#include "report/findings.h"

#include <fmt/core.h>

#include "core/assert.h"
#include "core/text.h"
#include "files/json/settings.h"
#include "store/rule_file.h"
#include "store/summary.h"

namespace peril {
namespace {

constexpr std::size_t kTerminalWidth = 100;  // characters
constexpr int kCsvDigits = 5;

Value finding_json(const Finding& finding, const LevelInfo& level_info) {
  const bool has_place = !finding.cells.empty();
  const Point centre =
      has_place ? level_info.units.outside(level_info.centre_of(finding.cells.front())) : Point();
  Value killers = Value::list();
  for (const KillerShare& blame : finding.killers) {
    killers.items().push_back(Value::object({{"killer", blame.killer},
                                             {"state", blame.state},
                                             {"cause", blame.cause},
                                             {"share", json_of(blame.share)}}));
  }
  return Value::object(
      {{"kind", finding.kind_name()},
       {"title", finding.title},
       {"text", finding.text},
       {"place", has_place ? level_info.name_of(finding.cells.front()) : "all over the level"},
       {"x", has_place ? json_of(centre.x) : Value()},
       {"y", has_place ? json_of(centre.y) : Value()},
       {"cells", finding.cells.size()},
       {finding.measure, json_of(finding.estimate)},
       {"killers", killers}});
}

std::string danger_csv(const Danger& danger, const Heat& heat) {
  std::string table = "column,row,x,y,deaths,seconds,danger,low,high\n";
  for (int index = 0; index < heat.layout.size(); ++index) {
    if (danger.surface().evidence[index] == Surface::Evidence::none) continue;
    const Cell cell = heat.layout.cell_at(index);
    const Point centre = heat.units.outside(heat.layout.box(cell).centre());
    const auto [value, low, high] = danger.cell_estimate(index);
    table +=
        fmt::format("{},{},{:.10g},{:.10g},{},{},{},{},{}\n", cell.x, cell.y, centre.x, centre.y,
                    heat.player_deaths[index], significant(danger.exposure(index), kCsvDigits),
                    significant(value, kCsvDigits), significant(low, kCsvDigits),
                    high ? significant(*high, kCsvDigits) : "");
  }
  return table;
}

}  // namespace

std::string Report::verdict_and_table() const {
  return wrapped_text(verdict) + '\n' + table + '\n';
}

std::string wrapped_text(std::string_view text, std::string_view indent) {
  std::string lines;
  std::string line(indent);
  for (const std::string_view word : split(text, ' ')) {
    if (line.size() + word.size() >= kTerminalWidth && line != indent) {
      lines += line + '\n';
      line = indent;
    }
    line.append(line == indent ? "" : " ").append(word);
  }
  return lines + line + '\n';
}

Value findings_json(std::string_view verdict, std::span<const Finding> findings,
                    std::span<const ListItem> items, const LevelInfo& level_info,
                    const Rule& rule) {
  PERIL_ASSERT(items.empty() || items.size() == findings.size());
  Value list = Value::list();
  for (std::size_t i = 0; i < findings.size(); ++i) {
    Value& item = list.items().emplace_back(finding_json(findings[i], level_info));
    const std::optional<Example>& example = findings[i].example;
    if (example && !items.empty())
      item.set("example", Value::object({{"episode", example->episode},
                                         {"tick", example->tick},
                                         {"command", items[i].command}}));
  }
  return Value::object(
      {{"format", kFormat}, {"verdict", verdict}, {"findings", list}, {"rule", json_of(rule)}});
}

ReportFiles map_files(std::span<const Heatmap> maps, const LevelInfo& level_info, const Heat& heat,
                      const std::vector<Mark>& marks, const PaintedArt* art) {
  ReportFiles files;
  for (const Heatmap& map : maps) {
    if (map.has_picture)
      files.push_back({map.id + ".png", draw_heatmap(map, level_info.grid, marks, art)});
    if (map.danger && map.danger->is_risk())
      files.push_back({"danger.csv", danger_csv(*map.danger, heat)});
  }
  return files;
}

std::string findings_text(const std::vector<ListItem>& items, std::size_t most) {
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) {
    text +=
        fmt::format("  {}. {}\n{}", i + 1, items[i].title, wrapped_text(items[i].text, "     "));
    if (!items[i].command.empty()) text += fmt::format("     {}\n", items[i].command);
  }
  if (items.size() > most) text += fmt::format("  The report has {} more.\n", items.size() - most);
  return (text.empty() ? "  No place stands out beyond what luck explains.\n" : text) + '\n';
}

}  // namespace peril
