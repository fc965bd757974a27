#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/interval.h"
#include "collision/flood.h"
#include "files/json/value.h"
#include "report/colour.h"

namespace peril {

struct ReportFile {
  std::string name;
  std::string bytes;
};

using ReportFiles = std::vector<ReportFile>;

constexpr const char* kReportFile = "report.html";

// A list of numbers as one string, which is far smaller than a JSON list in memory and in the page.
class PackedNumbers {
 public:
  // Keeps three significant digits, or all of a larger number's whole part.
  void add(double number);
  void add_position(double pixels);  // Keeps tenths of a pixel.
  void add_missing() { text_ += ','; }
  std::size_t size() const { return text_.size(); }
  Value value() const { return text_.empty() ? text_ : text_.substr(1); }

 private:
  std::string text_;
};

struct Series {
  std::string name;
  std::vector<std::pair<double, Estimate>> points;
  bool is_marks = false;  // Its points are marked, and not joined.
};

using Bars = std::vector<std::pair<std::string, Estimate>>;

// A self-contained HTML page. Its `data` is the PageData of web/types.d.ts.
struct Page {
  std::string kind;  // such as "run"
  std::string title;
  std::string header;  // markup
  std::string body;    // markup
  Value data = Value::object({{"palette", palette_data()}});
  std::string list_section;          // markup, which is empty on a page with no map
  bool loads_local_scripts = false;  // Only the page of a watch does.

  // An empty subtitle is left out.
  void set_header(std::string_view subtitle, std::string_view verdict, const Warnings& warnings);

  // These two functions add a chart to `data`, and return the markup of its placeholder.
  // With `x_labels`, each x is an index into them.
  std::string add_lines(const std::vector<Series>& series, std::string_view x_title,
                        std::string_view y_title, std::optional<double> axis_max,
                        const std::vector<std::string>& x_labels = {});
  std::string add_bars(const Bars& bars, std::string_view axis,
                       std::optional<double> axis_max = {});
  // Puts the map beside the header and the markup `list`, above all of the body.
  void add_map_and_list(std::string_view list_title, std::string_view list);

  std::string html() const;
  // Every page holds this tag, by which peril recognises its own pages.
  static constexpr std::string_view kGenerator = R"(<meta name="generator" content="peril">)";

 private:
  std::string add_chart(Value chart, std::optional<double> axis_max);
};

// An entry of the list beside the map.
struct ListItem {
  std::string title;
  std::string text;
  Cells cells;  // The item's place on the map, centre first. It may be empty.
  std::string command;
  int replay = -1;  // An index into the page's replays, or -1.
};

std::string list_markup(const std::vector<ListItem>& items, std::string_view text_if_empty);

}  // namespace peril
