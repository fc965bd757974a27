#include "store/baseline_file.h"

#include <fmt/core.h>

#include "core/hash.h"
#include "core/text.h"
#include "files/json/json.h"
#include "files/json/settings.h"
#include "platform/paths.h"
#include "store/save.h"
#include "store/summary.h"

namespace peril {
namespace {

constexpr std::string_view kBaselineKind = "peril baseline";
constexpr int kValueDigits = 4;
constexpr int kErrorDigits = 2;

Value rounded_to(double number, int digits) {
  return parse_number(significant(number, digits)).value_or(number);
}

std::string_view name_of(Measure measure) {
  return kMeasureNames[static_cast<std::size_t>(measure)];
}

Value json_of(const Baseline::Measurements& figures) {
  Value json = Value::object();
  for (const auto& [name, figure] : figures) {
    json.set(name, Value::object({{"value", rounded_to(figure.value, kValueDigits)},
                                  {"error", rounded_to(figure.error, kErrorDigits)}}));
  }
  return json;
}

Value json_of(const Baseline::DeathRates& blames) {
  Value json = Value::object();
  for (const auto& [name, deaths] : blames) json.set(name, rounded_to(deaths, kValueDigits));
  return json;
}

Value pair_of(Vec point) { return Value::list({to_pixels(point.x), to_pixels(point.y)}); }

// Each row of counts is one string, so that it keeps to one line and the rows read as a map.
Value json_of_map(const Baseline& baseline) {
  const Blocks& blocks = baseline.blocks;
  const std::size_t width = std::to_string(baseline.episodes).size();
  Value rows = Value::list();
  for (int y = 0; y < blocks.rows; ++y) {
    std::string row;
    for (int x = 0; x < blocks.columns; ++x) {
      const std::int64_t deaths = baseline.block_deaths[blocks.index({x, y})];
      row += fmt::format(" {:>{}}", deaths > 0 ? std::to_string(deaths) : ".", width);
    }
    rows.items().emplace_back(row.substr(1));
  }
  return Value::object({{"origin", pair_of(blocks.origin)},
                        {"size", pair_of(blocks.extent)},
                        {"block_size", pair_of(blocks.size)},
                        {"deaths", rows}});
}

Value json_of(const Baseline& baseline) {
  Value groups = Value::object();
  for (std::size_t i = 0; i < kPairedMeasures.size(); ++i) {
    std::string row;
    for (const double sum : baseline.groups[i]) row += fmt::format(" {:.0f}", sum);
    groups.set(name_of(kPairedMeasures[i]), row.substr(1));
  }
  std::string digests;
  for (const auto& [episodes, digest] : baseline.digests)
    digests += fmt::format(" {}:{}", episodes, digest_text(digest));
  Value zones = json_of(baseline.zones);
  for (Member& zone : zones.members()) zone.value.set("shape", baseline.zone_shapes.at(zone.name));
  Value json = Value::object({{"level", baseline.level},
                              {"engine", baseline.engine},
                              {"seed", baseline.seed},
                              {"episodes", baseline.episodes},
                              {"tick_rate", baseline.tick_rate},
                              {"metrics", json_of(baseline.metrics)},
                              {"personas", json_of(baseline.personas)},
                              {"zones", zones},
                              {"killers", json_of(baseline.killers)},
                              {"causes", json_of(baseline.causes)},
                              {"map", json_of_map(baseline)},
                              {"groups", groups},
                              {"digests", trimmed(digests)}});
  if (const std::optional<Vec>& start = baseline.start)
    json.find("map")->set("start", pair_of(*start));
  if (!baseline.flags.empty()) json.set("flags", baseline.flags);
  return json;
}

// The checksum covers the parsed values and not the text, so a formatter may change the layout.
std::string entry_checksum(const Baseline& baseline) {
  return digest_text(hash_of(one_line_json(json_of(baseline))));
}

std::vector<std::string_view> words_in(const Value& text) {
  std::vector<std::string_view> words = split(text.text(), ' ');
  std::erase(words, "");
  return words;
}

std::vector<double> counts_in(const Value& row) {
  std::vector<double> counts;
  for (const std::string_view word : words_in(row)) {
    counts.push_back(word == "." ? 0 : parse_number(word).value_or(-1));
    if (counts.back() < 0) row.fail(in_quotes(word) + " is not a count");
  }
  return counts;
}

Baseline::Measurements read_figures(const Value& object) {
  Baseline::Measurements figures;
  for (const auto& [name, figure] : object.members())
    figures[name] = {member(figure, "value").number(), member(figure, "error").number()};
  return figures;
}

Baseline::DeathRates read_death_counts(const Value& object) {
  Baseline::DeathRates blames;
  for (const auto& [name, deaths] : object.members()) blames[name] = deaths.number();
  return blames;
}

void read_map(const Value& map, Baseline& baseline) {
  const auto pair = [&](const char* key) {
    const Value& list = member(map, key);
    if (list.items().size() != 2) list.fail_expecting("two numbers");
    return list.with_error_location(
        [&] { return to_vec({list.items()[0].number(), list.items()[1].number()}); });
  };
  if (!map["start"].is_null()) baseline.start = pair("start");
  Blocks& blocks = baseline.blocks;
  blocks = {pair("origin"), pair("block_size"), pair("size"), 0, 0};
  for (const Value& row : member(map, "deaths").items()) {
    const std::vector<double> counts = counts_in(row);
    if (blocks.rows == 0) blocks.columns = static_cast<int>(counts.size());
    if (std::ssize(counts) != blocks.columns) row.fail("its length is not that of the first row");
    for (const double count : counts) baseline.block_deaths.push_back(std::llround(count));
    ++blocks.rows;
  }
  if (blocks.size.x <= 0 || blocks.size.y <= 0 || blocks.count() == 0) map.fail("it is empty");
}

Baseline read_baseline(const Value& entry) {
  Baseline baseline{member(entry, "level").text(),
                    static_cast<int>(member(entry, "engine").integer()),
                    static_cast<std::uint64_t>(member(entry, "seed").integer()),
                    member(entry, "episodes").integer(),
                    static_cast<int>(member(entry, "tick_rate").integer()),
                    read_figures(member(entry, "metrics")),
                    read_figures(member(entry, "personas")),
                    read_figures(member(entry, "zones")),
                    {},
                    read_death_counts(member(entry, "killers")),
                    read_death_counts(member(entry, "causes"))};
  for (const auto& [name, zone] : entry["zones"].members())
    baseline.zone_shapes[name] = static_cast<std::uint32_t>(member(zone, "shape").integer());
  read_map(member(entry, "map"), baseline);
  for (std::size_t i = 0; i < kPairedMeasures.size(); ++i) {
    const Value& row = member(member(entry, "groups"), name_of(kPairedMeasures[i]));
    const std::vector<double> sums = counts_in(row);
    if (sums.size() != kGroups) row.fail(fmt::format("it should have {} counts", kGroups));
    std::ranges::copy(sums, baseline.groups[i].begin());
  }
  for (const std::string_view word : words_in(member(entry, "digests"))) {
    const std::vector<std::string_view> parts = split(word, ':');
    baseline.digests[std::llround(parse_number(parts.front()).value_or(0))] =
        parse_digest(parts.back());
  }
  if (!entry["flags"].is_null()) baseline.flags = entry["flags"].text();
  if (member(entry, "checksum").text() != entry_checksum(baseline))
    entry.fail("its numbers do not match its checksum, so it was edited, damaged or badly merged");
  // Release 0.1.0 kept the level's folder where the scenario wrote its path with backslashes.
  baseline.level.erase(0, baseline.level.rfind('\\', baseline.level.find(": ")) + 1);
  return baseline;
}

// Puts each figure and each row of the map on its own line, so that a diff shows just what changed.
std::string format_for_diff(const Value& value, std::size_t indent) {
  const bool is_rows = value.is_list() && !value.items().empty() && value.items().front().is_text();
  const bool is_table = value.is_object() && !value.members().empty() &&
                        !(value["value"].is_number() && value["error"].is_number());
  if (!is_rows && !is_table) return one_line_json(value);
  const std::string margin(indent + 2, ' ');
  std::vector<std::string> lines;
  if (is_rows) {
    for (const Value& row : value.items()) lines.push_back(margin + one_line_json(row));
  } else {
    for (const auto& [name, inner] : value.members())
      lines.push_back(
          fmt::format("{}{}: {}", margin, one_line_json(name), format_for_diff(inner, indent + 2)));
  }
  return fmt::format("{}\n{}\n{}{}", is_rows ? '[' : '{', joined(lines, ",\n"),
                     std::string(indent, ' '), is_rows ? ']' : '}');
}

std::string without_spaces(std::string text) {
  std::erase_if(text, [](unsigned char letter) { return letter <= ' '; });
  return text;
}

}  // namespace

Baselines read_baselines(const Path& path) {
  const std::string text = read_file(path);
  if (text.find("\n<<<<<<< ") != std::string::npos) {
    throw InputError(path.string() +
                     ": it holds a merge conflict. Take either side, and then use --update");
  }
  const Value file = parse_json(text, {path.string()});
  if (!file.is_object() || !file["kind"].is_text() || file["kind"].text() != kBaselineKind)
    throw InputError(path.string() + ": this is not a baseline that `peril check --update` wrote");
  check_format(file);
  Baselines baselines;
  for (const auto& [key, entry] : member(file, "scenarios").members()) {
    baselines[key] = {entry["name"].is_null() ? key : entry["name"].text(),
                      entry["file"].is_null() ? "" : entry["file"].text(),
                      !entry["retired"].is_null() && entry["retired"].flag(), read_baseline(entry)};
  }
  return baselines;
}

std::string text_of(const Baselines& baselines) {
  Value scenarios = Value::object();
  for (const auto& [key, entry] : baselines) {
    Value& json = scenarios.set(key, Value::object());
    if (entry.name != key) json.set("name", entry.name);
    if (!entry.file.empty()) json.set("file", entry.file);
    if (entry.is_retired) json.set("retired", true);
    const Value figures = json_of(entry.baseline);
    for (const Member& figure : figures.members()) json.set(figure.name, figure.value);
    json.set("checksum", entry_checksum(entry.baseline));
  }
  return format_for_diff(
             Value::object(
                 {{"format", kFormat}, {"kind", kBaselineKind}, {"scenarios", scenarios}}),
             0) +
         '\n';
}

std::optional<Path> revise_baselines(const Path& path,
                                     const std::function<void(Baselines&)>& revise) {
  namespace fs = std::filesystem;
  // The lock is on the folder, since the file itself is replaced.
  const FolderLock lock(platform::real_path(path).parent_path(), FolderLock::Wait::yes);
  Baselines baselines;
  std::optional<Path> copy;
  if (fs::exists(path)) {
    baselines = read_baselines(path);
    if (without_spaces(read_file(path)) != without_spaces(text_of(baselines)))
      copy = copy_aside(path);
  }
  revise(baselines);
  replace_file(path, text_of(baselines));
  return copy;
}

}  // namespace peril
