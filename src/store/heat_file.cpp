#include "store/heat_file.h"

#include <fmt/core.h>

#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "core/text.h"
#include "files/json/json.h"
#include "files/json/settings.h"
#include "level/grid_layout.h"

namespace peril {
namespace {

using Json = nlohmann::json;
using Writer = std::function<void(std::string_view)>;

// These digits are enough for any coordinate, and few enough that 3 times 0.1 prints as 0.3.
constexpr int kHeatDigits = 14;

// Writes one row of the map on each line, so that the file can be read by eye and in a diff.
void write_layer(const Counts& counts, int width, const Writer& write) {
  std::string line;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    line += std::to_string(counts[i]);
    if (i + 1 < counts.size()) line += ',';
    if ((i + 1) % width == 0) write("\n      " + std::exchange(line, {}));
  }
}

const Json& required(const Json& file, const char* key, bool (Json::*has_type)() const noexcept,
                     std::string_view wanted) {
  if (!file.contains(key)) throw InputError(fmt::format("it has no \"{}\"", key));
  if (!(file[key].*has_type)()) throw InputError(fmt::format("\"{}\" should be {}", key, wanted));
  return file[key];
}

std::int64_t whole_number(const Json& file, const char* key) {
  return required(file, key, &Json::is_number_integer, "a whole number").get<std::int64_t>();
}

Point read_pair(const Json& list, const char* key) {
  if (!list.is_array() || list.size() != 2 || !list[0].is_number() || !list[1].is_number())
    throw InputError(fmt::format("\"{}\" should be two numbers", key));
  return {list[0].get<double>(), list[1].get<double>()};
}

Point required_pair(const Json& file, const char* key) {
  return read_pair(required(file, key, &Json::is_array, "two numbers"), key);
}

void read_layout(const Json& file, Heat& heat) {
  const Point cell = required_pair(file, "cell_size");
  const Point origin = required_pair(file, "origin");
  const std::int64_t width = whole_number(file, "width");
  const std::int64_t height = whole_number(file, "height");
  with_error_prefix(R"("width")", [&] { check_side(width); });
  with_error_prefix(R"("height")", [&] { check_side(height); });
  if (cell.x <= 0 || cell.y <= 0) throw InputError("\"cell_size\" should be above 0");
  if (!std::isfinite(origin.x + cell.x * static_cast<double>(width) + origin.y +
                     cell.y * static_cast<double>(height)))
    throw InputError("\"cell_size\" is too large");
  if (GridAxis::is_within_limits(origin.x, cell.x, width) &&
      GridAxis::is_within_limits(origin.y, cell.y, height)) {
    heat.layout = {GridAxis(origin.x, cell.x, width), GridAxis(origin.y, cell.y, height)};
  } else {
    heat.layout = {GridAxis(0, 1, width), GridAxis(0, 1, height)};
    heat.units = {origin, cell};
  }
}

std::vector<std::string> read_walls(const Json& rows, const GridLayout& layout) {
  const auto is_row = [&](const Json& row) {
    return row.is_string() && std::ssize(row.get_ref<const std::string&>()) == layout.width();
  };
  if (!rows.is_array() || std::ssize(rows) != layout.height() ||
      !std::ranges::all_of(rows, is_row)) {
    throw InputError(fmt::format("\"walls\" should be a list of {} rows of {} signs",
                                 layout.height(), layout.width()));
  }
  return rows.get<std::vector<std::string>>();
}

Counts read_layer(const Json& layer, int cells) {
  if (!layer.is_array() || std::ssize(layer) != cells)
    throw InputError(fmt::format("it should list {} numbers, one for each cell", cells));
  Counts counts;
  for (const Json& count : layer) {
    if (!count.is_number_integer() || count.get<std::int64_t>() < 0)
      throw InputError(fmt::format("item {} should be a whole number, 0 or more", counts.size()));
    counts.push_back(count.get<std::int64_t>());
  }
  return counts;
}

Heat read_heat(const Json& file) {
  for (const char* key : {"format", "layers"}) {
    if (!file.contains(key))
      throw InputError(fmt::format("not a heat file: it has no \"{}\"", key));
  }
  check_format(Value::object({{"format", whole_number(file, "format")}}));
  const Json& layers = required(file, "layers", &Json::is_object, "an object");
  Heat heat;
  read_layout(file, heat);
  if (file.contains("tick_rate")) {
    const std::int64_t rate = whole_number(file, "tick_rate");
    if (rate < 1 || !std::in_range<int>(rate))
      throw InputError(fmt::format("a \"tick_rate\" of {} is out of range", rate));
    heat.tick_rate = static_cast<int>(rate);
  }
  for (const HeatLayer& layer : kHeatLayers) {
    const auto found = layers.find(layer.name);
    if (layer.is_optional) (heat.*layer.counts).resize(heat.enemy_ticks.size());
    if (found == layers.end()) continue;
    heat.*layer.counts = with_error_prefix(fmt::format("layers.{}", layer.name),
                                           [&] { return read_layer(*found, heat.layout.size()); });
  }
  if (file.contains("walls")) heat.walls = read_walls(file["walls"], heat.layout);
  const auto is_given = [&](const HeatLayer& layer) { return layers.contains(layer.name); };
  if (std::ranges::none_of(kHeatLayers, is_given))
    throw InputError("\"layers\" holds none of " + joined(names_of(kHeatLayers), ", "));
  return heat;
}

void check_keys(const Json& object, const std::vector<std::string>& known) {
  if (!object.is_object()) throw InputError("it should be an object");
  for (const auto& item : object.items()) {
    if (std::ranges::count(known, item.key()) == 0)
      throw InputError(unknown("key", item.key(), known));
  }
}

Vec read_place(const Json& list, const char* key) { return Units().inside(read_pair(list, key)); }

Post read_post(const Json& entry) {
  const double degrees = required(entry, "facing", &Json::is_number, "a number").get<double>();
  Post post{read_place(entry["post"], "post"), wrapped(rounded(std::fmod(degrees, 360) * kDegree))};
  for (const Json& stop : required(entry, "route", &Json::is_array, "a list of places"))
    post.route.push_back(read_place(stop, "route"));
  return post;
}

NamedPolicy read_policy(const Json& entry) {
  check_keys(entry, {"id", "post", "facing", "route", "reads_heat", "favours"});
  NamedPolicy policy{required(entry, "id", &Json::is_string, "text").get<std::string>()};
  if (entry.contains("post")) {
    policy.post = read_post(entry);
  } else if (entry.contains("facing") || entry.contains("route")) {
    throw InputError(R"("facing" and "route" belong to a "post", and it has none)");
  }
  policy.reads_heat = required(entry, "reads_heat", &Json::is_boolean, "true or false").get<bool>();
  if (!entry.contains("favours")) return policy;
  for (const auto& item : required(entry, "favours", &Json::is_object, "an object").items()) {
    const double state_weight = item.value().is_number() ? item.value().get<double>() : 0;
    if (state_weight <= 0 || state_weight > 1)
      throw InputError(
          fmt::format("the favour of {} should be above 0, and at most 1", in_quotes(item.key())));
    policy.state_weights[item.key()] = rounded(state_weight * kWhole);
  }
  return policy;
}

Learned read_learned(const Json& part, int cells) {
  check_keys(part, {"enemies", "avoided_deaths"});
  Learned learned;
  std::set<std::string> ids;
  for (const Json& entry : required(part, "enemies", &Json::is_array, "a list")) {
    learned.enemies.push_back(
        with_error_prefix(fmt::format("enemies[{}]", learned.enemies.size()), [&] {
          NamedPolicy policy = read_policy(entry);
          if (!ids.insert(policy.id).second)
            throw InputError(in_quotes(policy.id) + " has orders already");
          return policy;
        }));
  }
  if (part.contains("avoided_deaths"))
    learned.avoided_deaths = with_error_prefix(
        "avoided_deaths", [&] { return read_layer(part["avoided_deaths"], cells); });
  return learned;
}

void write_learned(const Learned& learned, int width, const Writer& write) {
  write(",\n  \"learned\": {\n    \"enemies\": [");
  std::string_view separator;
  for (const NamedPolicy& policy : learned.enemies)
    write(
        fmt::format("{}\n      {}", std::exchange(separator, ","), one_line_json(json_of(policy))));
  write("\n    ]");
  if (!learned.avoided_deaths.empty()) {
    write(",\n    \"avoided_deaths\": [");
    write_layer(learned.avoided_deaths, width, write);
    write("\n    ]");
  }
  write("\n  }");
}

void write_heat_to(const Writer& write, const Heat& heat, const Learned* learned) {
  const GridLayout& layout = heat.layout;
  const Point origin = heat.units.outside(layout.origin());
  const auto decimal = [](double value) { return significant(value, kHeatDigits); };
  write(fmt::format(R"({{
  "format": {},
  "width": {},
  "height": {},
  "cell_size": [{}, {}],
  "origin": [{}, {}],
)",
                    kFormat, layout.width(), layout.height(),
                    decimal(to_pixels(layout.cell_size().x) * heat.units.scale.x),
                    decimal(to_pixels(layout.cell_size().y) * heat.units.scale.y),
                    decimal(origin.x), decimal(origin.y)));
  if (heat.tick_rate > 0) write(fmt::format("  \"tick_rate\": {},\n", heat.tick_rate));
  if (!heat.walls.empty())
    write(fmt::format("  \"walls\": [\n    \"{}\"\n  ],\n", joined(heat.walls, "\",\n    \"")));
  write("  \"layers\": {");
  std::string_view separator;
  for (const HeatLayer& layer : kHeatLayers) {
    const Counts& counts = heat.*layer.counts;
    if (counts.empty() || (layer.is_optional && std::ranges::max(counts) == 0)) continue;
    write(fmt::format("{}\n    \"{}\": [", std::exchange(separator, ","), layer.name));
    write_layer(counts, layout.width(), write);
    write("\n    ]");
  }
  write("\n  }");
  if (learned) write_learned(*learned, layout.width(), write);
  write("\n}\n");
}

}  // namespace

Value json_of(const NamedPolicy& policy) {
  const auto place = [](Vec point) {
    return Value::list({to_pixels(point.x), to_pixels(point.y)});
  };
  Value json = Value::object({{"id", policy.id}});
  if (policy.post) {
    json.set("post", place(policy.post->place));
    json.set("facing", static_cast<double>(policy.post->facing) / kDegree);
    Value& route = json.set("route", Value::list());
    for (const Vec stop : policy.post->route) route.items().push_back(place(stop));
  }
  json.set("reads_heat", policy.reads_heat);
  if (policy.state_weights.empty()) return json;
  Value& state_weights = json.set("favours", Value::object());
  for (const auto& [state, state_weight] : policy.state_weights)
    state_weights.set(state, static_cast<double>(state_weight) / kWhole);
  return json;
}

void write_heat(const Heat& heat, const Path& path, const Learned* learned) {
  OutputFile file(path);
  write_heat_to([&](std::string_view bytes) { file.write(bytes); }, heat, learned);
  file.close();
}

std::string heat_text(const Heat& heat, const Learned& learned) {
  std::string text;
  write_heat_to([&](std::string_view bytes) { text += bytes; }, heat, &learned);
  return text;
}

HeatFile parse_heat_file(std::string_view text, const std::string& name) {
  const Json json = parse_bulk_json(text, name);
  HeatFile file{with_error_prefix(name, [&] { return read_heat(json); })};
  if (json.contains("learned")) {
    file.learned = with_error_prefix(
        name + ": learned", [&] { return read_learned(json["learned"], file.heat.layout.size()); });
  }
  return file;
}

}  // namespace peril
