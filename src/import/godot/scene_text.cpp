#include "import/godot/scene_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace peril::godot {
namespace {

// Returns what lies between the first `start` and the next of `ends`, or a null view.
std::string_view between(std::string_view text, const std::string& start, std::string_view ends) {
  const std::size_t found = text.find(start);
  if (found == std::string_view::npos) return {};
  text.remove_prefix(found + start.size());
  return text.substr(0, text.find_first_of(ends));
}

}  // namespace

SceneText::SceneText(const Document& document, std::string_view text)
    : document_(&document), text_(text), line_starts_{0} {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n') line_starts_.push_back(at + 1);
  }
}

std::string_view SceneText::of(const Section& section) const {
  const auto next = std::ranges::upper_bound(document_->sections, section.line, {}, &Section::line);
  const std::size_t end =
      next == document_->sections.end() ? text_.size() : line_starts_[next->line - 1];
  return text_.substr(0, end).substr(line_starts_[section.line - 1]);
}

// Godot 3 lists a node's groups on further lines of its heading.
std::string_view SceneText::heading(const Section& section) const {
  const std::string_view text = of(section);
  const std::size_t end = text.find(fmt::format("]{}", line_end()));
  return end == std::string_view::npos ? text : text.substr(0, end + 1);
}

const char* SceneText::line_end() const {
  return text_.substr(0, text_.find('\n')).ends_with('\r') ? "\r\n" : "\n";
}

std::string_view SceneText::line_after(const Section& section, std::string_view start) const {
  return between(of(section), fmt::format("\n{}", start), "\r\n");
}

std::string_view SceneText::attribute(const Section& section, std::string_view name) const {
  return between(heading(section), fmt::format(" {}=\"", name), "\"");
}

void SceneText::set(Splices& splices, const Section& section, const std::string& name,
                    const std::string& value) const {
  if (const std::string_view old = line_after(section, name + " = "); old.data())
    return splices.replace(old, value);
  // A script's variables can be set only once the script is.
  const std::string_view script = line_after(section, "script = ");
  splices.insert_after(script.data() ? script : heading(section),
                       fmt::format("{}{} = {}", line_end(), name, value));
}

std::string SceneText::constructor(std::string_view name,
                                   const std::vector<std::string>& arguments) const {
  return fmt::format("{0}({1}{2}{1})", name, document_->format() == kFormatOfGodot3 ? " " : "",
                     joined(arguments, ", "));
}

}  // namespace peril::godot
