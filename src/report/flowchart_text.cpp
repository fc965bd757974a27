#include <fmt/core.h>

#include <array>

#include "core/text.h"
#include "report/flowchart.h"

namespace peril {
namespace {

constexpr std::size_t kLabelWidth = 34;  // characters

// Lines broken at spaces to a readable width, with each character passed through `escape`.
template <class Escape>
std::string label_of(const std::vector<std::string>& lines, std::string_view line_break,
                     Escape escape) {
  std::string label;
  for (const std::string& line : lines) {
    std::size_t column = label.empty() ? 0 : kLabelWidth;
    for (const std::string_view word : split(line, ' ')) {
      if (column > 0 && column + word.size() >= kLabelWidth) {
        label += line_break;
        column = 0;
      } else if (column > 0) {
        label += ' ';
      }
      for (const char letter : word)
        label += static_cast<unsigned char>(letter) < ' ' ? " " : escape(letter);
      column += word.size() + 1;
    }
  }
  return '"' + label + '"';
}

std::string dot_label(const std::vector<std::string>& lines) {
  return label_of(lines, "\\n", [](char letter) {
    if (letter == '&') return std::string("&amp;");
    return (letter == '"' || letter == '\\' ? "\\" : "") + std::string(1, letter);
  });
}

std::string mermaid_label(const std::vector<std::string>& lines) {
  return label_of(lines, "<br>", [](char letter) {
    const bool is_special = std::string_view("\"#<>&`*%\\").find(letter) != std::string_view::npos;
    return is_special ? fmt::format("#{};", static_cast<int>(letter)) : std::string(1, letter);
  });
}

}  // namespace

std::string to_dot(const Flowchart& flowchart) {
  static constexpr std::array kStyles{
      "shape=plaintext", R"(shape=box, style="rounded,filled", fillcolor="#dbe9f6")",
      R"(shape=hexagon, style=filled, fillcolor="#fdf3d0")", "shape=box"};
  std::string text = fmt::format(
      "digraph {} {{\n  node [fontname=sans, fontsize=11];\n  edge [fontname=sans, fontsize=9];\n",
      dot_label({flowchart.name}));
  for (std::size_t i = 0; i < flowchart.nodes.size(); ++i) {
    const Flowchart::Node& node = flowchart.nodes[i];
    text += fmt::format("  n{} [label={}, {}];\n", i, dot_label(node.lines),
                        kStyles[static_cast<std::size_t>(node.shape)]);
  }
  for (const Flowchart::Edge& edge : flowchart.edges) {
    text += fmt::format("  n{} -> n{} [label={}{}];\n", edge.from, edge.to, dot_label({edge.label}),
                        edge.from_any_state ? ", style=dashed" : "");
  }
  return text + "}\n";
}

std::string to_mermaid(const Flowchart& flowchart) {
  static constexpr std::array<std::array<std::string_view, 2>, 4> kBrackets{
      {{"((", "))"}, {"(", ")"}, {"{{", "}}"}, {"[", "]"}}};
  std::string text = "flowchart TD\n";
  for (std::size_t i = 0; i < flowchart.nodes.size(); ++i) {
    const auto [open, close] = kBrackets[static_cast<std::size_t>(flowchart.nodes[i].shape)];
    text += fmt::format("  n{}{}{}{}\n", i, open, mermaid_label(flowchart.nodes[i].lines), close);
  }
  for (const Flowchart::Edge& edge : flowchart.edges) {
    const std::string label = edge.label.empty() ? "" : "|" + mermaid_label({edge.label}) + "|";
    text += fmt::format("  n{} {}{} n{}\n", edge.from, edge.from_any_state ? "-.->" : "-->", label,
                        edge.to);
  }
  return text;
}

}  // namespace peril
