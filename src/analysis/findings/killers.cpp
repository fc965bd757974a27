#include <fmt/core.h>

#include "analysis/finding.h"
#include "analysis/phrase.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr double kMinSpawnShare = 0.02;
constexpr double kSpawnWeight = 0.5;
// A killer or a cause dominates if it has significantly more than this share of the deaths.
constexpr double kDominantShare = 0.5;
constexpr double kDominantWeight = 0.3;

Finding finding_of(Finding::Kind kind, std::span<const Death* const> deaths,
                   const Observations& observed) {
  return {.kind = kind,
          .cells = {most_common(deaths, &Death::cell)},
          .measure = "share_of_deaths",
          .estimate = observed.share_of(deaths)};
}

std::string most_often(const Finding& finding, const LevelInfo& level_info) {
  const int cell = finding.cells.front();
  return fmt::format("most often {}, at {}", level_info.name_of(cell),
                     level_info.coordinates_of(cell));
}

// `name` selects either the killers or the causes.
std::optional<Finding> dominant(const Observations& observed, StringId Death::* name,
                                std::string_view what) {
  auto deaths = observed.deaths_where([](const Death&) { return true; });
  if (deaths.empty()) return std::nullopt;
  const StringId first = most_common(deaths, name);
  const auto others = std::erase_if(deaths, [&](const Death* one) { return one->*name != first; });
  if (others == 0) return std::nullopt;
  Finding finding = finding_of(Finding::Kind::dominant, deaths, observed);
  if (first == kNoString || finding.estimate.low <= kDominantShare) return std::nullopt;
  const std::string quoted = in_quotes(observed.sample.strings.text(first));
  finding.weight = kDominantWeight + finding.estimate.value / 2;
  finding.title = fmt::format("The {} {} dominates", what, quoted);
  finding.text = fmt::format("{} accounts for {} of all deaths, {}.", quoted,
                             phrase::share_with_interval(finding.estimate),
                             most_often(finding, observed.level_info));
  finding.text += finding.set_killers(deaths, observed.sample.strings);
  return finding;
}

}  // namespace

std::vector<Finding> spawn_deaths(const Observations& observed) {
  const auto deaths =
      observed.deaths_where([](const Death& death) { return death.is_after_spawn; });
  if (deaths.empty()) return {};
  Finding finding = finding_of(Finding::Kind::spawn_deaths, deaths, observed);
  if (finding.estimate.value < kMinSpawnShare) return {};
  finding.weight = kSpawnWeight + finding.estimate.value;
  finding.title = "Deaths just after spawning";
  finding.text =
      fmt::format("{} of all deaths come near where a life began and within {} s of its start, {}.",
                  phrase::share_with_interval(finding.estimate), kSpawnSeconds,
                  most_often(finding, observed.level_info));
  finding.text += finding.set_killers(deaths, observed.sample.strings);
  return {finding};
}

std::vector<Finding> dominant_killers(const Observations& observed) {
  std::vector<Finding> findings;
  if (const auto killer = dominant(observed, &Death::killer, "killer")) findings.push_back(*killer);
  const auto cause = dominant(observed, &Death::cause, "cause");
  // The dominant killer's main attack is not reported a second time.
  if (cause && (findings.empty() || findings[0].killers[0].cause != cause->killers[0].cause))
    findings.push_back(*cause);
  return findings;
}

}  // namespace peril
