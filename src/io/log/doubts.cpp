#include "io/log/doubts.h"

#include <fmt/core.h>

#include "analysis/phrase.h"
#include "core/shell.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr std::size_t kMostValuesCounted = 50;
// Past both of these, (0, 0) is more likely a stand-in for "none" than a place.
constexpr std::int64_t kManyZeros = 10;
constexpr std::int64_t kPositionsPerZero = 50;
// Shares of the deaths.
constexpr double kUnsampledWarned = 0.1;
constexpr double kUnsampledRefused = 0.5;

}  // namespace

void Doubts::Mixture::note(const LogText& text, LogRole role, const LogBlock::Runs& runs) {
  if (!text.layout.has(role)) return;
  column = text.layout.name_of(role);
  for (const auto& [value, count] : runs) {
    if (const auto known = rows.find(value); known != rows.end()) {
      known->second += count;
    } else if (rows.size() < kMostValuesCounted && !is_missing(value)) {
      rows.emplace(value, count);
    }
  }
}

std::string Doubts::Mixture::describe() const {
  std::vector<std::pair<std::string, std::int64_t>> values(rows.begin(), rows.end());
  std::ranges::stable_sort(values, {}, [](const auto& value) { return -value.second; });
  std::vector<std::string> parts;
  parts.reserve(values.size());
  for (const auto& [name, count] : values)
    parts.push_back(fmt::format("{} ({})", in_quotes(name), counted(count, "row")));
  return fmt::format("{}. Choose, as with --where {}", phrase::list(parts),
                     shell_word(column + "=" + values.front().first));
}

void Doubts::note(const LogText& text, const LogBlock& block) {
  maps_.note(text, LogRole::map, block.maps);
  if (text.layout.has(LogRole::x)) return;
  events_.note(text, LogRole::event, block.events);
  texts_by_column_.try_emplace(text.layout.name_of(LogRole::victim_x), text.name);
  positions_ += std::ssize(block.rows);
  zeros_ += block.zeros;
}

Warnings Doubts::warnings() const {
  Warnings found;
  if (maps_.rows.size() > 1)
    found.push_back("the log mixes maps, which are drawn over one another: " + maps_.describe());
  if (events_.rows.size() > 1)
    found.push_back("the log mixes kinds of event, which all count as deaths: " +
                    events_.describe());
  if (texts_by_column_.size() > 1) {
    std::vector<std::string> parts;
    parts.reserve(texts_by_column_.size());
    for (const auto& [column, text] : texts_by_column_)
      parts.push_back(fmt::format("{} in {}", in_quotes(column), text));
    found.push_back(fmt::format(
        "deaths were read from unlike columns: {}. A log of positions goes after --positions",
        phrase::list(parts)));
  }
  if (zeros_ >= kManyZeros && zeros_ * kPositionsPerZero >= positions_)
    found.push_back(
        fmt::format("{} have a position of exactly (0, 0), which counts as a place. If it stands "
                    "for none, leave those cells empty",
                    counted(zeros_, "row")));
  return found;
}

void check_exposure(const Heat& heat, Warnings& warnings) {
  double all = 0;
  double unsampled = 0;
  for (std::size_t cell = 0; cell < heat.exposed_ticks.size(); ++cell) {
    all += static_cast<double>(heat.player_deaths[cell]);
    if (heat.exposed_ticks[cell] == 0) unsampled += static_cast<double>(heat.player_deaths[cell]);
  }
  if (unsampled <= kUnsampledWarned * all) return;
  const std::string message = fmt::format(
      "{} of the deaths lie in cells where no position was sampled, so their danger cannot be "
      "told. The two logs may differ in "
      "their units or their maps; if the samples are only sparse, give a larger --cell-size",
      phrase::percent(unsampled / all));
  if (unsampled > kUnsampledRefused * all) throw InputError(message);
  warnings.push_back(message);
}

}  // namespace peril
