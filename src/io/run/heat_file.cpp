#include "io/run/heat_file.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "io/json/parse.h"
#include "io/json/settings.h"

namespace peril {
namespace {

using Json = nlohmann::json;

// Enough for any coordinate, and few enough that 3 times 0.1 is 0.3.
constexpr int kDigitsKept = 14;

// One row of the map to a line, so that the file can be read by eye and in a diff.
void write_layer(const Counts& counts, int width, OutputFile& file) {
  std::string line;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    line += std::to_string(counts[i]);
    if (i + 1 < counts.size()) line += ',';
    if ((i + 1) % width == 0) file.write("\n      " + std::exchange(line, {}));
  }
}

const Json& required(const Json& file, const char* key, bool (Json::*is_right)() const noexcept,
                     std::string_view wanted) {
  if (!file.contains(key)) throw InputError(fmt::format("not a heat file: it has no \"{}\"", key));
  if (!(file[key].*is_right)()) throw InputError(fmt::format("\"{}\" should be {}", key, wanted));
  return file[key];
}

std::int64_t whole_number(const Json& file, const char* key) {
  return required(file, key, &Json::is_number_integer, "a whole number").get<std::int64_t>();
}

std::array<double, 2> pair(const Json& file, const char* key) {
  const Json& list = required(file, key, &Json::is_array, "two numbers");
  if (list.size() != 2 || !list[0].is_number() || !list[1].is_number()) {
    throw InputError(fmt::format("\"{}\" should be two numbers", key));
  }
  return list.get<std::array<double, 2>>();
}

Counts read_layer(const Json& layer, int cells) {
  if (!layer.is_array() || std::ssize(layer) != cells)
    throw InputError(fmt::format("it should list {} numbers, one for each cell", cells));
  Counts counts;
  for (const Json& count : layer) {
    if (!count.is_number_integer() || count.get<std::int64_t>() < 0) {
      throw InputError(fmt::format("item {} should be a whole number, 0 or more", counts.size()));
    }
    counts.push_back(count.get<std::int64_t>());
  }
  return counts;
}

Heat read_heat(const Json& file) {
  check_format(Value::object({{"format", whole_number(file, "format")}}));
  const Json& layers = required(file, "layers", &Json::is_object, "an object");
  const auto cell = pair(file, "cell_size");
  const auto origin = pair(file, "origin");
  Heat heat;
  heat.frame = {Ruler(origin[0], cell[0], whole_number(file, "width")),
                Ruler(origin[1], cell[1], whole_number(file, "height"))};
  if (file.contains("tick_rate")) {
    const std::int64_t rate = whole_number(file, "tick_rate");
    if (rate < 1 || !std::in_range<int>(rate))
      throw InputError(fmt::format("a \"tick_rate\" of {} is out of range", rate));
    heat.tick_rate = static_cast<int>(rate);
  }
  for (const Json& row : file.value("walls", Json::array())) {
    if (!row.is_string()) throw InputError("\"walls\" should be a list of rows");
    heat.walls.push_back(row.get<std::string>());
  }
  for (const HeatLayer& layer : kHeatLayers) {
    const auto found = layers.find(layer.name);
    if (found == layers.end()) continue;
    heat.*layer.counts = at_place(fmt::format("layers.{}", layer.name),
                                  [&] { return read_layer(*found, heat.frame.size()); });
  }
  const auto is_given = [&](const HeatLayer& layer) { return layers.contains(layer.name); };
  if (std::ranges::none_of(kHeatLayers, is_given))
    throw InputError("\"layers\" holds none of " + joined(names_of(kHeatLayers), ", "));
  return heat;
}

}  // namespace

void write_heat(const Heat& heat, const Path& path) {
  const Frame& frame = heat.frame;
  const Point origin = heat.units.outside(frame.origin());
  const auto decimal = [](double value) { return significant(value, kDigitsKept); };
  OutputFile file(path);
  file.write(fmt::format(R"({{
  "format": {},
  "width": {},
  "height": {},
  "cell_size": [{}, {}],
  "origin": [{}, {}],
)",
                         kFormat, frame.width(), frame.height(),
                         decimal(to_pixels(frame.cell_size().x) * heat.units.scale.x),
                         decimal(to_pixels(frame.cell_size().y) * heat.units.scale.y),
                         decimal(origin.x), decimal(origin.y)));
  if (heat.tick_rate > 0) file.write(fmt::format("  \"tick_rate\": {},\n", heat.tick_rate));
  if (!heat.walls.empty())
    file.write(
        fmt::format("  \"walls\": [\n    \"{}\"\n  ],\n", joined(heat.walls, "\",\n    \"")));
  file.write("  \"layers\": {");
  std::string_view separator;
  for (const HeatLayer& layer : kHeatLayers) {
    if ((heat.*layer.counts).empty()) continue;
    file.write(fmt::format("{}\n    \"{}\": [", std::exchange(separator, ","), layer.name));
    write_layer(heat.*layer.counts, frame.width(), file);
    file.write("\n    ]");
  }
  file.write("\n  }\n}\n");
  file.close();
}

Heat parse_heat(std::string_view text, const std::string& name) {
  const Json file = parse_bulk_json(text, name);
  return at_place(name, [&] { return read_heat(file); });
}

}  // namespace peril
