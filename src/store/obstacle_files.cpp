#include "store/obstacle_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/csv/stream.h"

namespace peril {
namespace {

using ObstacleKind = ObstacleId::Kind;

// Calls write(file, key, value) for each entry.
template <class Table, class Write>
void write_table(const Path& path, std::string_view header, const Table& table, Write write) {
  OutputFile file(path);
  file.write(fmt::format("{}\n", header));
  for (const auto& [key, value] : table) write(file, key, value);
  file.close();
}

std::vector<std::string> columns_in(std::string_view header) {
  const std::vector<std::string_view> names = split(header, ',');
  return {names.begin(), names.end()};
}

constexpr std::string_view kTriesHeader = "obstacle,count,groups";
constexpr std::string_view kHarmHeader =
    "source,jump,room,cell,state,cause,hits,damage,deaths,sightings,episode,tick";
constexpr std::string_view kFlightsHeader = "jump,jumped,ran,hit_ceiling,lead,end,cell,flights";

// Returns "enemy:warden" or "pit:212".
std::string obstacle_text(ObstacleId id, const Scenario& scenario) {
  if (!id.exists()) return {};
  return csv_escaped(fmt::format(
      "{}:{}", id.kind_name(),
      id.kind == ObstacleKind::enemy ? scenario.text(id.number) : std::to_string(id.number)));
}

// Reads the fields of one row in their order.
class FieldReader {
 public:
  FieldReader(const TableRow& row, const Scenario& scenario) : row_(&row), scenario_(&scenario) {}

  std::string_view text() { return row_->text(next_++); }
  std::int64_t count(std::int64_t most = INT64_MAX) { return row_->integer(next_++, most); }
  int cell() { return static_cast<int>(count(cells() - 1)); }
  int whole_number() { return signed_number(text(), limits::kCoordinatePixels); }
  StringId name() { return known_name(text()); }

  template <std::size_t Size>
  static std::size_t choice(std::string_view word,
                            const std::array<std::string_view, Size>& names) {
    const auto index = static_cast<std::size_t>(std::ranges::find(names, word) - names.begin());
    if (index == Size) throw InputError(in_quotes(word) + " does not belong here");
    return index;
  }

  ObstacleId obstacle() {
    const std::string_view whole = text();
    const std::string_view word = whole.substr(0, whole.find(':'));
    const std::string_view rest = whole.substr(std::min(whole.size(), word.size() + 1));
    const auto kind = static_cast<ObstacleKind>(choice(word, ObstacleId::kKindNames));
    if (kind == ObstacleKind::none) return {};
    if (kind == ObstacleKind::enemy) {
      const StringId name = known_name(rest);
      if (std::ranges::find(scenario_->enemies, name, &Enemy::name) == scenario_->enemies.end())
        throw InputError(in_quotes(rest) + " is no enemy of the run's scenario");
      return {kind, name};
    }
    if (kind == ObstacleKind::jump) return {kind, signed_number(rest, 2 * cells() - 1)};
    return {kind, static_cast<int>(TableRow::parse_integer(rest, INT32_MAX))};
  }

 private:
  int cells() const { return scenario_->world_def.grid.layout().size(); }

  static int signed_number(std::string_view word, int most) {
    const bool is_negative = word.starts_with('-');
    const auto size =
        static_cast<int>(TableRow::parse_integer(word.substr(is_negative ? 1 : 0), most));
    return is_negative ? -size : size;
  }

  StringId known_name(std::string_view word) const {
    const StringId id = scenario_->world_def.strings.find(word);
    if (id == kNoString && !word.empty())
      throw InputError("the run's scenario has no " + in_quotes(word));
    return id;
  }

  const TableRow* row_;
  const Scenario* scenario_;
  int next_ = 0;
};

void read_tries(FieldReader fields, ObstacleCounts& counts) {
  TryCounts& tries = counts.tries[fields.obstacle()];
  const std::string_view name = fields.text();
  const auto* row = std::ranges::find(kTryRows, name, &decltype(kTryRows)::value_type::first);
  if (row == kTryRows.end()) throw InputError(in_quotes(name) + " is no known count");
  const std::vector<std::string_view> groups = split(fields.text(), ' ');
  if (groups.size() != kGroups) throw InputError(fmt::format("there should be {} groups", kGroups));
  for (int group = 0; group < kGroups; ++group)
    (tries.*row->second)[group] = TableRow::parse_integer(groups[group], INT64_MAX);
}

void read_harm(FieldReader fields, ObstacleCounts& counts) {
  const HarmKey key{fields.obstacle(), fields.obstacle(), fields.obstacle(),
                    fields.cell(),     fields.name(),     fields.name()};
  counts.harm[key] = {fields.count(), fields.count(),
                      fields.count(), fields.count(),
                      fields.count(), static_cast<Tick>(fields.count(limits::kTicks))};
}

void read_flights(FieldReader fields, ObstacleCounts& counts) {
  const FlightKey key{
      fields.obstacle(),
      fields.count(1) == 1,
      fields.count(1) == 1,
      fields.count(1) == 1,
      fields.whole_number(),
      static_cast<FlightKey::End>(FieldReader::choice(fields.text(), FlightKey::kEndNames)),
      fields.cell()};
  counts.flights[key] = fields.count();
}

}  // namespace

void write_obstacle_counts(const ObstacleCounts& counts, const Scenario& scenario,
                           const TablePath& path_of) {
  const auto id = [&](ObstacleId obstacle) { return obstacle_text(obstacle, scenario); };
  write_table(path_of("tries"), kTriesHeader, counts.tries,
              [&](OutputFile& file, ObstacleId obstacle, const TryCounts& tries) {
                for (const auto& [name, row] : kTryRows) {
                  if (tries.*row == TryCounts::Row{}) continue;
                  std::string line = fmt::format("{},{},", id(obstacle), name);
                  for (const std::int64_t count : tries.*row) line += fmt::format("{} ", count);
                  line.back() = '\n';
                  file.write(line);
                }
              });
  write_table(
      path_of("harm"), kHarmHeader, counts.harm,
      [&](OutputFile& file, const HarmKey& key, const HarmCounts& harm) {
        file.write(fmt::format(
            "{},{},{},{},{},{},{},{},{},{},{},{}\n", id(key.source), id(key.jump), id(key.room),
            key.cell, csv_escaped(scenario.text(key.state)), csv_escaped(scenario.text(key.cause)),
            harm.hits, harm.damage, harm.deaths, harm.sightings, harm.episode, harm.tick));
      });
  write_table(path_of("flights"), kFlightsHeader, counts.flights,
              [&](OutputFile& file, const FlightKey& key, std::int64_t flights) {
                file.write(fmt::format("{},{:d},{:d},{:d},{},{},{},{}\n", id(key.jump),
                                       key.has_jumped, key.runs, key.hit_ceiling, key.lead,
                                       FlightKey::kEndNames[static_cast<std::size_t>(key.end)],
                                       key.cell, flights));
              });
}

ObstacleCounts read_obstacle_counts(const Scenario& scenario, const TablePath& path_of) {
  ObstacleCounts counts;
  const auto read = [&](std::string_view table, std::string_view header, auto read_row) {
    read_table(path_of(table), columns_in(header),
               [&](const TableRow& row) { read_row({row, scenario}, counts); });
  };
  read("tries", kTriesHeader, read_tries);
  read("harm", kHarmHeader, read_harm);
  read("flights", kFlightsHeader, read_flights);
  return counts;
}

}  // namespace peril
