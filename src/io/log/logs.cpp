#include "io/log/logs.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "analysis/phrase.h"
#include "core/hash.h"
#include "core/shell.h"
#include "core/text.h"
#include "io/log/bins.h"
#include "io/log/extent.h"

namespace peril {
namespace {

// To choose a cell size, every so many positions are looked at, up to about this many.
constexpr std::size_t kPositionsSampled = 50'000;
constexpr std::size_t kMostMapsCounted = 50;
constexpr double kLongestSampleSeconds = 1e6;

double choose_cell_size(const LogRequest& request) {
  const Bins mapping(request.to_pixels, 1);
  std::vector<Point> points;
  std::int64_t seen = 0;
  std::int64_t stride = 1;
  for (const Path& path : request.kills) {
    scan_log(path, false, request.syntax,
             [&](const LogText& /*text*/, std::span<const LogRow> rows) {
               for (const LogRow& row : rows) {
                 if (!row.at || seen++ % stride != 0) continue;
                 points.push_back(mapping.in_pixels(*row.at));
                 if (points.size() < 2 * kPositionsSampled) continue;
                 for (std::size_t i = 0; i < kPositionsSampled; ++i) points[i] = points[2 * i];
                 points.resize(kPositionsSampled);
                 stride *= 2;
               }
             });
  }
  if (points.empty()) return 1;
  // Each place counts once, so that a crowd in one does not make strays of the rest.
  std::ranges::sort(points, {}, [](Point point) { return std::pair(point.x, point.y); });
  points.erase(std::ranges::unique(points).begin(), points.end());
  Bounds bounds = bounds_without_strays(std::move(points), 0);
  // A background may make the grid larger than the positions alone would.
  const auto span = [](const Bounds& area) {
    return std::max(area.high.x - area.low.x, area.high.y - area.low.y);
  };
  if (request.background && span(*request.background) > span(bounds)) bounds = *request.background;
  return cell_size_for(bounds, static_cast<double>(seen));
}

class LogCounter {
 public:
  LogCounter(const LogRequest& request, double cell_size)
      : request_(&request), bins_(request.to_pixels, cell_size) {
    // Deaths and time must fall into the same groups, so every log needs the column or none is
    // used.
    const auto names_matches = [&](const std::vector<Path>& paths, bool of_positions) {
      return std::ranges::all_of(paths, [&](const Path& path) {
        return peek_at_log(path, of_positions, request.syntax).has(LogRole::match);
      });
    };
    logs_.knows_matches =
        names_matches(request.kills, false) && names_matches(request.positions, true);
  }

  Logs count() {
    for (const Path& path : request_->kills) scan(path, false);
    logs_.texts = texts_;
    if (!bins_.has_deaths()) {
      logs_.warnings.emplace_back(fmt::format("{}: no row has a victim's position, so there is nothing to map", request_->kills.front().string()));
      throw InputError(joined(logs_.warnings, "\n  "));
    }
    for (const Path& path : request_->positions) scan(path, true);
    if (maps_.size() > 1) warn_of_maps();
    place_sample(bins_.lay_out(request_->background, texts_, logs_));
    return std::move(logs_);
  }

 private:
  void scan(const Path& path, bool of_positions) {
    const std::int64_t rows_before = rows_;
    const Warnings warnings =
        scan_log(path, of_positions, request_->syntax,
                 [&](const LogText& text, std::span<const LogRow> rows) {
                   if (texts_.empty() || texts_.back() != text.name) texts_.push_back(text.name);
                   if (text.layout.has(LogRole::map)) count_maps(text, rows);
                   if (text.layout.has(LogRole::time))
                     time_column_ = text.layout.header[text.layout.columns[LogRole::time]];
                   for (const LogRow& row : rows)
                     of_positions ? add_position(row) : add_kill(row, text.layout.decimal);
                 });
    logs_.warnings.insert(logs_.warnings.end(), warnings.begin(), warnings.end());
    if (of_positions && rows_ == rows_before)
      throw InputError(path.string() + ": no row has a position");
  }

  int group_of(const LogRow& row) {
    ++rows_;
    return static_cast<int>((logs_.knows_matches ? hash_of(row.match) : scrambled(rows_)) %
                            kGroups);
  }

  Bins::Origin origin_of(const LogRow& row, Point at) const {
    return {static_cast<int>(texts_.size() - 1), row.line, at};
  }

  void add_kill(const LogRow& row, Decimal decimal) {
    if (row.killer_at) bins_.add_killer(origin_of(row, *row.killer_at));
    if (!row.at) return;
    const int group = group_of(row);
    Death* death = logs_.sample.add(bins_.add_death(origin_of(row, *row.at), group));
    if (!death) return;
    const auto word = [&](std::string_view text) {
      return is_missing(text) ? kNoWord : logs_.sample.words.add(text);
    };
    death->at = bins_.in_pixels(*row.at);
    if (row.killer_at) death->killer_at = bins_.in_pixels(*row.killer_at);
    death->killer = word(row.killer);
    death->state = word(row.state);
    death->cause = word(row.cause);
    death->group = group;
    death->persona = static_cast<int>(texts_.size() - 1);
    death->time = decimal_in(row.time, decimal == Decimal::comma ? decimal : Decimal::point);
  }

  void add_position(const LogRow& row) {
    const double seconds =
        std::clamp(row.seconds.value_or(request_->sample_seconds), 0.0, kLongestSampleSeconds);
    // What rounding leaves over is carried on, so that a 60th of a second adds up rightly.
    const double ticks = seconds * Bins::kTickRate + carried_ticks_;
    carried_ticks_ = ticks - std::round(ticks);
    if (row.at)
      bins_.add_time(origin_of(row, *row.at), group_of(row), std::max(0LL, std::llround(ticks)));
  }

  void count_maps(const LogText& text, std::span<const LogRow> rows) {
    map_column_ = text.layout.header[text.layout.columns[LogRole::map]];
    auto last = maps_.end();
    for (const LogRow& row : rows) {
      if (last == maps_.end() || last->first != row.map) last = maps_.find(row.map);
      if (last == maps_.end() && maps_.size() < kMostMapsCounted && !is_missing(row.map))
        last = maps_.emplace(row.map, 0).first;
      if (last != maps_.end()) ++last->second;
    }
  }

  void warn_of_maps() {
    std::vector<std::pair<std::string, std::int64_t>> maps(maps_.begin(), maps_.end());
    std::ranges::stable_sort(maps, {}, [](const auto& map) { return -map.second; });
    std::vector<std::string> parts;
    parts.reserve(maps.size());
    for (const auto& [name, rows] : maps)
      parts.push_back(fmt::format("{} ({})", in_quotes(name), counted(rows, "row")));
    logs_.warnings.push_back(fmt::format(
        "{} {} maps, which are drawn over one another: {}. Choose one, as with --where {}",
        phrase::list(texts_), texts_.size() == 1 ? "mixes" : "mix", phrase::list(parts),
        shell_word(map_column_ + "=" + maps.front().first)));
  }

  void place_sample(const std::vector<int>& cells) {
    logs_.sample.finish();
    std::vector<Death>& deaths = logs_.sample.deaths();
    std::erase_if(deaths, [&](const Death& death) { return cells[death.cell] < 0; });
    const Heat& heat = logs_.heat;
    const auto on_frame = [&](Point pixels) {
      const Vec inside = heat.units.inside(pixels);
      return Point{to_pixels(inside.x), to_pixels(inside.y)};
    };
    const Box all =
        heat.frame.box({}).joined(heat.frame.box(heat.frame.cell_at(heat.frame.size() - 1)));
    for (Death& death : deaths) {
      death.cell = cells[death.cell];
      death.at = on_frame(death.at);
      if (death.killer_at)
        death.killer_at = all.contains(heat.units.inside(*death.killer_at))
                              ? std::optional(on_frame(*death.killer_at))
                              : std::nullopt;
    }
    cut_into_periods(deaths);
  }

  // Each with about as many of the deaths.
  void cut_into_periods(std::vector<Death>& deaths) {
    std::vector<double> times;
    for (const Death& death : deaths) {
      if (death.time) times.push_back(*death.time);
    }
    if (times.empty()) return;
    std::ranges::sort(times);
    std::vector<double> starts{times.front()};
    for (int period = 1; period < kPeriods; ++period) {
      const double start =
          number_in(significant(times[period * times.size() / kPeriods], 3)).value_or(0);
      if (start > starts.back() && start <= times.back()) starts.push_back(start);
    }
    for (const double start : starts)
      logs_.periods.push_back(fmt::format("{} {}", time_column_, start));
    for (Death& death : deaths)
      death.period = static_cast<int>(
          std::ranges::upper_bound(starts, death.time.value_or(starts[0])) - starts.begin() - 1);
  }

  const LogRequest* request_;
  Bins bins_;
  Logs logs_;
  std::vector<std::string> texts_;
  std::int64_t rows_ = 0;
  double carried_ticks_ = 0;
  std::string time_column_;
  std::string map_column_;
  std::map<std::string, std::int64_t, std::less<>> maps_;
};

}  // namespace

Logs read_logs(const LogRequest& request) {
  for (const std::vector<Path>* paths : {&request.kills, &request.positions}) {
    for (const Path& path : *paths) {
      std::error_code unreadable;
      if (std::filesystem::is_other(path, unreadable))
        throw InputError(path.string() +
                         ": a log is opened more than once, so it must be a file and not a pipe");
    }
  }
  return LogCounter(request, request.cell_size > 0 ? request.cell_size : choose_cell_size(request))
      .count();
}

}  // namespace peril
