#include "level/selector.h"

#include <fmt/core.h>

#include <set>

#include "core/error.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr std::string_view kShapes = "shapes";

using Term = Selector::Term;

Term parse_term(std::string_view text) {
  // The bare word has no pattern, which sets it apart from a custom property of the same name.
  if (text == kShapes || text == "!shapes") return {"", "true", text != kShapes};
  const std::size_t equals = text.find('=');
  const bool negated = equals != std::string_view::npos && equals > 0 && text[equals - 1] == '!';
  const std::string_view key = trimmed(text.substr(0, negated ? equals - 1 : equals));
  if (equals == std::string_view::npos || key.empty()) {
    throw InputError(fmt::format(
        R"({} is not a selector term; write KEY=VALUE, such as "layer=walls" or "name=player", or "shapes")",
        in_quotes(text)));
  }
  return {std::string(key), std::string(trimmed(text.substr(equals + 1))), negated};
}

// Every value that a key has for one tile or object.
std::vector<std::string_view> values_of(std::string_view key, const Tags& tags,
                                        const Layer& layer) {
  if (key.empty()) return {tags.has_shapes ? "true" : "false"};
  if (key == "name") return {tags.name};
  if (key == "class") return {tags.class_name.empty() ? layer.tags.class_name : tags.class_name};
  std::vector<std::string_view> values;
  if (key == "layer") {
    values.assign(layer.groups.begin(), layer.groups.end());
    values.emplace_back(layer.tags.name);
  } else if (const Property* property = property_of(tags, layer, key)) {
    if (property->kind != Property::Kind::list) values.emplace_back(property->text);
    for (const Property& item : property->items) values.emplace_back(item.text);
  }
  return values;
}

bool holds(const Term& term, const Tags& tags, const Layer& layer) {
  // An editor may store 1.0 as 1; names are never numbers.
  const bool is_property = term.key != "name" && term.key != "class" && term.key != "layer";
  const auto number = is_property ? number_in(term.pattern) : std::nullopt;
  const bool found =
      std::ranges::any_of(values_of(term.key, tags, layer), [&](std::string_view value) {
        if (value.empty()) return term.pattern.empty();
        return fits_pattern(value, term.pattern) || (number && number == number_in(value));
      });
  return found != term.negated;
}

// Calls visit(tags, layer) for each object, and for each tile that a layer uses.
template <class Visit>
void for_each_candidate(const Level& level, Visit visit) {
  for (const Layer& layer : level.layers) {
    std::set<int> used;
    for (const Layer::Run& run : layer.runs) used.insert(run.tile);
    for (const int tile : used) visit(level.tiles[tile], layer);
  }
  for (const Object& object : level.objects) visit(object.tags, level.layers[object.layer]);
}

// Empty if the term holds for something.
std::string explain_term(const Term& term, const Level& level) {
  bool held = false;
  std::set<std::string> keys{"layer", "name", "class"};
  std::set<std::string> values;
  for_each_candidate(level, [&](const Tags& tags, const Layer& layer) {
    held = held || holds(term, tags, layer);
    for (const std::string_view value : values_of(term.key, tags, layer)) values.emplace(value);
    for (const auto& entry : tags.properties) keys.insert(entry.first);
    for (const auto& entry : layer.tags.properties) keys.insert(entry.first);
  });
  values.erase("");
  if (held || term.negated) return {};
  if (term.key.empty()) return "no tile in use has a collision shape";
  if (!keys.contains(term.key)) return unknown("property", term.key, {keys.begin(), keys.end()});
  return fmt::format("nothing has the {} {}{}", term.key, in_quotes(term.pattern),
                     suggestion(term.pattern, {values.begin(), values.end()}));
}

}  // namespace

Selector::Selector(std::string_view text) : text_(text) {
  for (const std::string_view term : split(text, ',')) terms_.push_back(parse_term(trimmed(term)));
}

bool Selector::looks_like_one(std::string_view text) {
  return text.find('=') != std::string_view::npos || text == kShapes;
}

Selection Selector::select(const Level& level) const {
  const auto matches = [&](const Tags& tags, const Layer& layer) {
    return std::ranges::all_of(terms_, [&](const Term& term) { return holds(term, tags, layer); });
  };
  Selection selection;
  for (const Layer& layer : level.layers) {
    std::map<int, bool> verdicts;
    for (const Layer::Run& run : layer.runs) {
      const auto [verdict, is_new] = verdicts.try_emplace(run.tile);
      if (is_new) verdict->second = matches(level.tiles[run.tile], layer);
      if (!verdict->second) continue;
      for (int i = 0; i < run.length; ++i) selection.cells.push_back(run.first + Cell{i, 0});
    }
  }
  std::ranges::sort(selection.cells, {}, [&](Cell cell) { return level.frame.index(cell); });
  selection.cells.erase(std::ranges::unique(selection.cells).begin(), selection.cells.end());
  for (const Object& object : level.objects) {
    if (matches(object.tags, level.layers[object.layer])) selection.objects.push_back(&object);
  }
  return selection;
}

std::string Selector::explain_no_match(const Level& level) const {
  const std::string message = fmt::format("the selector {} matches nothing", in_quotes(text_));
  for (const Term& term : terms_) {
    const std::string cause = explain_term(term, level);
    if (!cause.empty()) return fmt::format("{}: {}", message, cause);
  }
  return message + ": no one tile or object meets all of its terms";
}

const Property* property_of(const Tags& tags, const Layer& layer, std::string_view name) {
  for (const Properties* properties : {&tags.properties, &layer.tags.properties}) {
    if (const auto found = properties->find(name); found != properties->end())
      return &found->second;
  }
  return nullptr;
}

bool fits_pattern(std::string_view text, std::string_view pattern) {
  const std::vector<std::string_view> parts = split(pattern, '*');
  if (parts.size() == 1) return text == pattern;
  if (!text.starts_with(parts.front())) return false;
  text.remove_prefix(parts.front().size());
  for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
    const std::size_t found = text.find(parts[i]);
    if (found == std::string_view::npos) return false;
    text.remove_prefix(found + parts[i].size());
  }
  return text.ends_with(parts.back());
}

}  // namespace peril
