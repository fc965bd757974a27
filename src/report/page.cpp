#include "report/page.h"

#include <fmt/core.h>

#include <cmath>

#include "core/embedded.h"
#include "core/text.h"
#include "files/json/json.h"
#include "report/html.h"
#include "store/summary.h"

namespace peril {

// The assets are the style sheet, the script, and the licences of the script's libraries.
EmbeddedFiles report_assets();

namespace {

constexpr int kDigitsShown = 3;

Value point_of(double x, const Estimate& estimate) {
  return Value::list({json_of(x), json_of(estimate.value), json_of(estimate.low),
                      json_of(estimate.high.value_or(estimate.value))});
}

// Escapes "<", since "</script" in a name from a user's file would end the script element.
std::string script_safe(const std::string& json) {
  std::string safe;
  safe.reserve(json.size());
  for (const char c : json) c == '<' ? safe.append("\\u003c") : safe.append(1, c);
  return safe;
}

}  // namespace

void PackedNumbers::add(double number) {
  const bool is_whole = number == std::round(number) || std::abs(number) >= 100;
  text_.append(",").append(is_whole ? std::to_string(std::llround(number))
                                    : significant(number, kDigitsShown));
}

void PackedNumbers::add_position(double pixels) {
  text_.append(",").append(thousandths(std::llround(pixels * 10) * 100));
}

void Page::set_header(std::string_view subtitle, std::string_view verdict,
                      const Warnings& warnings) {
  header = (subtitle.empty() ? "" : html::note(subtitle)) + html::paragraph(verdict, "verdict") +
           html::warnings(warnings);
}

std::string Page::add_chart(Value chart, std::optional<double> axis_max) {
  if (axis_max) chart.set("most", *axis_max);
  if (data["charts"].is_null()) data.set("charts", Value::object());
  Value& charts = *data.find("charts");
  const std::string name = std::to_string(charts.members().size());
  charts.set(name, std::move(chart));
  return fmt::format("<div class=\"chart\" id=\"chart-{}\"></div>\n", name);
}

std::string Page::add_lines(const std::vector<Series>& series, std::string_view x_title,
                            std::string_view y_title, std::optional<double> axis_max,
                            const std::vector<std::string>& x_labels) {
  Value all = Value::list();
  for (const auto& [name, points, is_marks] : series) {
    Value list = Value::list();
    for (const auto& [x, estimate] : points) list.items().push_back(point_of(x, estimate));
    all.items().push_back(Value::object({{"name", name}, {"points", list}, {"isMarks", is_marks}}));
  }
  return add_chart(Value::object({{"kind", "lines"},
                                  {"xTitle", x_title},
                                  {"yTitle", y_title},
                                  {"series", all},
                                  {"xLabels", Value::list_of(x_labels)}}),
                   axis_max);
}

std::string Page::add_bars(const Bars& bars, std::string_view axis,
                           std::optional<double> axis_max) {
  if (bars.empty()) return {};
  Value labels = Value::list();
  Value points = Value::list();
  for (const auto& [label, estimate] : bars) {
    labels.items().emplace_back(label);
    points.items().push_back(point_of(0, estimate));
  }
  return add_chart(
      Value::object(
          {{"kind", "bars"},
           {"xTitle", axis},
           {"yTitle", ""},
           {"labels", labels},
           {"series", Value::list({Value::object({{"name", axis}, {"points", points}})})}}),
      axis_max);
}

void Page::add_map_and_list(std::string_view list_title, std::string_view list) {
  list_section = html::section(list_title, list);
}

std::string Page::html() const {
  std::string top =
      fmt::format("<header>\n<p class=\"eyebrow\">peril {}</p>\n<h1>{}</h1>\n{}</header>\n",
                  html::escaped(kind), html::escaped(title), header);
  if (!list_section.empty()) {
    top = fmt::format(
        R"(<div class="workspace">
<div class="summary">
{}{}</div>
<section id="map" aria-label="Map"><p>The map needs JavaScript. Open this file in a browser.</p></section>
</div>
)",
        top, list_section);
  }
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{0}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'{9}">
<link rel="icon" href="data:,">
<title>{1} - peril {2}</title>
<style>
{3}</style>
</head>
<body>
<main>
{4}{5}</main>
<script type="application/json" id="data">{6}</script>
<!-- The script holds Chart.js, @kurkle/color and dagre, under these licences.
{7}-->
<script>
{8}</script>
</body>
</html>
)",
      kGenerator, html::escaped(title), html::escaped(kind),
      bytes_of(report_assets(), "report.css"), top, body, script_safe(one_line_json(data)),
      bytes_of(report_assets(), "notices.txt"), bytes_of(report_assets(), "report.js"),
      loads_local_scripts ? " 'self' file:" : "");
}

std::string list_markup(const std::vector<ListItem>& items, std::string_view text_if_empty) {
  if (items.empty()) return html::paragraph(text_if_empty);
  std::string markup = "<ol class=\"findings\">\n";
  for (const ListItem& item : items) {
    markup += fmt::format("<li class=\"finding\" data-replay=\"{}\"><h3>{}</h3>\n{}", item.replay,
                          html::escaped(item.title), html::paragraph(item.text));
    if (!item.cells.empty() || item.replay >= 0)
      markup += fmt::format("<button type=\"button\">{}</button>\n",
                            item.replay >= 0 ? "Play an example" : "Show on the map");
    markup += (item.command.empty() ? "" : html::command(item.command)) + "</li>\n";
  }
  return markup + "</ol>\n";
}

}  // namespace peril
