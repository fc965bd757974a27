#pragma once

#include <span>
#include <string>

#include "analysis/finding.h"
#include "analysis/level_info.h"
#include "analysis/rule.h"
#include "report/heatmap.h"
#include "report/page.h"

namespace peril {

struct Report {
  std::string verdict;
  std::vector<ListItem> findings;
  Value json;  // The command's results, such as findings.json.
  ReportFiles files;
  std::string table;  // For a terminal. Not every report has one.

  std::string verdict_and_table() const;
};

// `items` holds each finding's trace command, or is empty if there are no replays.
Value findings_json(std::string_view verdict, std::span<const Finding> findings,
                    std::span<const ListItem> items, const LevelInfo& level_info, const Rule& rule);

// Returns each layer's PNG, and danger.csv if the danger is a risk and not only a count.
ReportFiles map_files(std::span<const Heatmap> maps, const LevelInfo& level_info, const Heat& heat,
                      const std::vector<Mark>& marks, const PaintedArt* art = nullptr);

// These two functions format text for a terminal.
std::string wrapped_text(std::string_view text, std::string_view indent = {});
std::string findings_text(const std::vector<ListItem>& items, std::size_t most);

}  // namespace peril
