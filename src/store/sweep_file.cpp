#include "store/sweep_file.h"

#include <fmt/core.h>

#include "core/assert.h"
#include "core/text.h"
#include "files/csv/rows.h"
#include "files/json/json.h"
#include "files/json/settings.h"
#include "store/folder.h"
#include "store/summary.h"

namespace peril {
namespace {

Value json_of(const std::vector<Axis>& axes) {
  Value json = Value::object();
  for (const Axis& axis : axes) json.set(axis.path, Value::list_of(axis.values));
  return json;
}

std::vector<std::string> texts_in(const Value& list) {
  std::vector<std::string> texts;
  for (const Value& item : list.items()) texts.push_back(item.text());
  return texts;
}

void write_table(const Sweep& sweep, const Path& path) {
  const auto cell = [](const std::string& text) {
    return (parse_number(text) ? text : csv_escaped(text)) + ',';
  };
  const auto number = [](double value) { return one_line_json(peril::json_of(value)); };
  OutputFile file(path);
  for (const Axis& axis : sweep.axes) file.write(cell(axis.path));
  file.write("metric,value,low,high,episodes\n");
  for (std::size_t point = 0; point < sweep.points.size(); ++point) {
    std::string settings;
    for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis)
      settings += cell(sweep.value_on(axis, point));
    for (const Metric& metric : sweep.points[point].metrics()) {
      const auto& [value, low, high] = metric.estimate;
      file.write(fmt::format("{}{},{},{},{},{}\n", settings, metric.name, number(value),
                             number(low), high ? number(*high) : "",
                             sweep.points[point].moments.episodes));
    }
  }
  file.close();
}

// Writes one point on each line, since there may be thousands.
void write_tallies(const Sweep& sweep, const Path& path) {
  OutputFile file(path);
  file.write(fmt::format(R"({{"format": {}, "axes": {}, "points": [)", kFormat,
                         one_line_json(json_of(sweep.axes))));
  for (const Sweep::Point& point : sweep.points) {
    Value json = sums_of(point.moments);
    json.set("digest", digest_text(point.digest));
    json.set("tick_rate", point.outline.tick_rate);
    json.set("goal", Value::list_of(point.outline.goal));
    json.set("has_seeker", point.outline.has_seeker);
    if (point.outline.has_watchers) json.set("has_watchers", true);
    file.write((&point == &sweep.points.front() ? "\n" : ",\n") + one_line_json(json));
  }
  file.write("\n]}\n");
  file.close();
}

Sweep::Point read_point(const Value& json) {
  Sweep::Point point{{static_cast<int>(json["tick_rate"].integer()), texts_in(json["goal"]),
                      json["has_seeker"].flag(), !json["has_watchers"].is_null()}};
  point.moments.steps.resize(point.outline.goal.size());
  read_moments(json, point.moments);
  point.digest = parse_digest(json["digest"].text());
  return point;
}

}  // namespace

Value json_of(const Sweep& sweep) {
  Value points = Value::list();
  for (std::size_t point = 0; point < sweep.points.size(); ++point) {
    Value settings = Value::object();
    for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis)
      settings.set(sweep.axes[axis].path, sweep.value_on(axis, point));
    points.items().push_back(Value::object({{"settings", settings},
                                            {"digest", digest_text(sweep.points[point].digest)},
                                            {"metrics", json_of(sweep.points[point].metrics())}}));
  }
  return Value::object({{"format", kFormat},
                        {"engine", kEngine},
                        {"seed", sweep.seed},
                        {"episodes", sweep.points.front().moments.episodes},
                        {"axes", json_of(sweep.axes)},
                        {"points", points}});
}

void write_sweep(const Sweep& sweep, const Path& folder) {
  write_file(folder / "sweep.json", pretty_json(json_of(sweep)));
  write_table(sweep, folder / "sweep.csv");
  write_tallies(sweep, folder / "tallies.json");
}

Value manifest_fields(const Sweep& sweep) {
  return Value::object(
      {{"scenario", sweep.scenario}, {"warnings", Value::list_of(sweep.warnings)}});
}

Sweep merged_sweep(const ShardSet& shards) {
  PERIL_ASSERT(!shards.folders.empty());
  const Value manifest = RunFolder::finished_manifest(shards.folders.front(), RunFolder::kShard);
  Sweep sweep{shards.scenario, static_cast<std::uint64_t>(manifest["shard"]["seed"].integer())};
  sweep.warnings = texts_in(manifest["warnings"]);
  for (const Path& folder : shards.folders) {
    const Value tallies = read_json(folder / "tallies.json");
    check_format(tallies);
    const std::vector<Value>& points = tallies["points"].items();
    if (sweep.points.empty()) {
      for (const auto& [path, values] : tallies["axes"].members())
        sweep.axes.push_back({path, texts_in(values)});
      for (const Value& point : points) sweep.points.push_back(read_point(point));
      continue;
    }
    for (std::size_t i = 0; i < sweep.points.size(); ++i) {
      const Sweep::Point more = read_point(points.at(i));
      sweep.points[i].moments.merge(more.moments);
      sweep.points[i].digest += more.digest;
    }
  }
  return sweep;
}

}  // namespace peril
