#include "report/gate/check_text.h"

#include <fmt/core.h>

#include "analysis/gate/ranges.h"
#include "analysis/phrase.h"
#include "core/assert.h"
#include "core/text.h"
#include "report/metric_text.h"

namespace peril {
namespace {

using Kind = CheckCase::Kind;
using Subject = TestResult::Subject;

constexpr std::size_t kMaxMetricsDescribed = 3;
// A killer or a cause is named if its deaths moved by this many standard errors.
constexpr double kMinBlameZ = 4;
constexpr int kDigits = 3;
constexpr const char* kCutShort = "The check stopped at a failure before this was clear.";

std::string amount_text(double amount, const Metric& metric, const char* unit_of_share) {
  const std::string number = fmt::format("{:g}", metric.is_share ? 100 * amount : amount);
  return metric.is_share ? number + unit_of_share : number;
}

std::string location_text(int cell, const LevelInfo& level_info) {
  return level_info.coordinates_of(cell) + ", " + level_info.name_of(cell);
}

std::string main_killer_text(const DeathCounts& death_counts, const Scenario& scenario) {
  const auto [killer, share] = most_deaths_by(death_counts, &DeathGroup::killer);
  DeathCounts own = death_counts;
  std::erase_if(own, [who = killer](const auto& entry) { return entry.first.killer != who; });
  const std::string cause = in_quotes(scenario.text(most_deaths_by(own, &DeathGroup::cause).first));
  if (killer == kNoString) return fmt::format("The main cause is {}.", cause);
  return fmt::format("{} causes {} of them, mostly by {}.", in_quotes(scenario.text(killer)),
                     phrase::percent(share), cause);
}

std::string range_text(const Expectation& expected) {
  const auto text = [&](double bound) { return amount_text(bound, expected.metric, "%"); };
  if (expected.min && expected.max) return text(*expected.min) + " to " + text(*expected.max);
  return expected.min ? "at least " + text(*expected.min)
                      : "at most " + text(expected.max.value_or(0));
}

std::string unsure_text(const TestResult& range, const Check& check) {
  if (check.was_cut_short) return kCutShort;
  if (!range.episodes_needed)
    return "It lies too near the bound for any number of episodes to tell.";
  return fmt::format("Too few episodes to tell; about --episodes {} would do.",
                     *range.episodes_needed);
}

// Explains the timeouts if they cost more episodes than deaths do. Otherwise the text is empty.
std::string timeout_text(const Evidence& evidence, const LevelInfo& level_info) {
  const auto count = [&](const char* metric) {
    return evidence.metric_sums[index_named(evidence.metrics, metric)].count;
  };
  const auto share = [&](double part) {
    return phrase::percent(part / static_cast<double>(evidence.episodes));
  };
  const double timeouts = count("timeout_rate");
  if (evidence.scenario->goal.empty() || timeouts <= count("loss_rate")) return {};
  const FaultRecord& stranded =
      evidence.state_stats.faults[kPlayer][static_cast<std::size_t>(Fault::stranded)];
  if (2 * static_cast<double>(stranded.episodes) < timeouts)
    return fmt::format("{} of the episodes run out of time.", share(timeouts));
  const int cell = level_info.layout().nearest_index(stranded.position);
  return fmt::format("In {} of the episodes the bot found no way on to the goal, first at {}.",
                     share(static_cast<double>(stranded.episodes)),
                     location_text(cell, level_info));
}

std::string where_text(const TestResult& range, const Evidence& evidence,
                       const LevelInfo& level_info) {
  const Expectation& expected = evidence.expectations[range.index];
  const Scenario& scenario = *evidence.scenario;
  if (expected.fault) {
    const FaultRecord record = worst_fault(evidence, expected, *expected.fault);
    if (record.episodes == 0) return {};
    const int cell = level_info.layout().nearest_index(record.position);
    return fmt::format("It is {} in {}, first in its state {} at {}.",
                       in_quotes(scenario.text(record.actor)), counted(record.episodes, "episode"),
                       in_quotes(scenario.text(record.state)), location_text(cell, level_info));
  }
  if (is_of_incidents(expected.metric.formula)) return {};
  if (std::string timeouts = timeout_text(evidence, level_info);
      !timeouts.empty() && !is_of_deaths(expected.metric.formula))
    return timeouts;
  const DeathCounts& death_counts = evidence.expectation_deaths[range.index];
  if (death_counts.empty()) return {};
  const int cell = most_deaths_by(death_counts, &DeathGroup::cell).first;
  return fmt::format("{} deaths are thickest at {}. {}",
                     is_of_deaths(expected.metric.formula) ? "These" : "The player's",
                     location_text(cell, level_info), main_killer_text(death_counts, scenario));
}

CheckCase expectation_case(const TestResult& range, const CheckedScenario& checked,
                           const LevelInfo& level_info) {
  const Evidence& evidence = checked.check.evidence;
  const Expectation& expected = evidence.expectations[range.index];
  const MetricText text = text_of(range.change.metric);
  const std::string value =
      range.has_value ? fmt::format("is {} ({})", text.value, text.interval)
                      : std::string("has no value, since nobody ") +
                            (expected.metric.formula.per == Measure::won ? "won" : "died");
  CheckCase item{Kind::requirement,
                 expected.name,
                 range.verdict,
                 {fmt::format("{}{} {}, and should be {}.", expected.metric.name, expected.scope,
                              value, range_text(expected))}};
  if (range.verdict == Verdict::unsure)
    item.lines.front() += ' ' + unsure_text(range, checked.check);
  if (range.verdict != Verdict::failed) return item;
  if (const std::string where = where_text(range, evidence, level_info); !where.empty())
    item.lines.push_back(where);
  item.command = checked.trace_command(range.example);
  return item;
}

std::string shift_text(const TestResult& shift, const std::string& name) {
  const ChangeText text = text_of(shift.change);
  const double tolerance = parse_number(significant(shift.tolerance, 2)).value_or(0);
  const std::string sentence =
      fmt::format("{} {} from {} to {}: {} ({})", name, shift.is_high ? "rose" : "fell",
                  text.before, text.after, text.change, text.interval);
  if (shift.verdict != Verdict::failed) return sentence + ".";
  return fmt::format("{}, with a tolerance of {}.", sentence,
                     amount_text(tolerance, shift.change.metric, " points"));
}

// Names both the greatest rise and the greatest fall, so that a renamed enemy shows as such.
std::string blame_changes_text(const char* what, const Baseline::DeathRates& baseline,
                               Baseline::DeathRates now, const CheckedScenario& checked) {
  const Sums& deaths = checked.check.evidence.death_sums();
  const double noise =
      deaths.event() * (1 + deaths.per / static_cast<double>(checked.baseline->episodes));
  std::vector<std::pair<double, std::string>> changes;
  for (const auto& entry : baseline) now.try_emplace(entry.first, 0);
  for (const auto& [name, after] : now) {
    const auto known = baseline.find(name);
    if (known == baseline.end() && baseline.size() == Baseline::kMaxNamed) continue;
    const double before = known == baseline.end() ? 0 : known->second;
    if (std::abs(after - before) < kMinBlameZ * std::sqrt(noise * std::max(before, after)))
      continue;
    changes.emplace_back(after - before,
                         fmt::format("{} from {} to {}", in_quotes(name),
                                     significant(before, kDigits), significant(after, kDigits)));
  }
  if (changes.empty()) return {};
  const auto [fall, rise] = std::ranges::minmax(changes);
  std::vector<std::string> parts;
  if (rise.first > 0) parts.push_back(rise.second);
  if (fall.first < 0) parts.push_back(fall.second);
  return fmt::format("By {}, the deaths in an episode moved most for {}.", what,
                     joined(parts, ", and "));
}

// Returns the shifts with that verdict: the main metric first, and then the most significant.
std::vector<const TestResult*> shifts_with_verdict(Verdict verdict, const Check& check) {
  std::vector<const TestResult*> results;
  for (const TestResult& shift : check.shifts) {
    if (shift.verdict == verdict) results.push_back(&shift);
  }
  std::ranges::stable_sort(results, {}, [&](const TestResult* shift) {
    const bool is_main =
        shift->subject == Subject::metric && shift->index == check.evidence.main_metric;
    return std::tuple(!is_main, shift->subject, -shift->change_in_margins);
  });
  return results;
}

void describe_failure(CheckCase& item, const CheckedScenario& checked,
                      const std::vector<ChangedPlace>& places, const LevelInfo& level_info) {
  const Evidence& evidence = checked.check.evidence;
  const std::vector<const TestResult*> failed = shifts_with_verdict(Verdict::failed, checked.check);
  PERIL_ASSERT(checked.baseline && !failed.empty());
  std::vector<std::string> others;
  for (const TestResult* shift : failed) {
    if (shift->subject > Subject::persona) break;
    if (item.lines.size() < kMaxMetricsDescribed) {
      item.lines.push_back(shift_text(*shift, name_of(*shift, evidence)));
    } else {
      others.push_back(name_of(*shift, evidence));
    }
  }
  if (!others.empty())
    item.lines.push_back("Also moved: " + phrase::list(others, others.size()) + ".");
  if (std::string timeouts = timeout_text(evidence, level_info); !timeouts.empty())
    item.lines.push_back(std::move(timeouts));
  for (const ChangedPlace& place : places)
    item.lines.push_back(sentence_of(place, evidence, level_info));
  if (places.empty()) item.lines.emplace_back("No one place stands out.");
  for (std::string line :
       {blame_changes_text("killer", checked.baseline->killers, killers_in(evidence), checked),
        blame_changes_text("cause", checked.baseline->causes, causes_in(evidence), checked)}) {
    if (!line.empty()) item.lines.push_back(std::move(line));
  }
  const auto worse =
      std::ranges::find_if(places, [](const ChangedPlace& place) { return place.result->is_high; });
  item.command =
      checked.trace_command((worse == places.end() ? failed.front() : worse->result)->example);
}

std::string too_few_text(const CheckedScenario& checked) {
  const Check& check = checked.check;
  if (check.was_cut_short) return kCutShort;
  std::vector<std::string> names;
  std::int64_t needed = 0;
  for (const TestResult* shift : shifts_with_verdict(Verdict::unsure, check)) {
    const std::string name = shift->subject > Subject::persona ? "the deaths in some places"
                                                               : name_of(*shift, check.evidence);
    if (std::ranges::count(names, name) == 0) names.push_back(name);
    needed = std::max(needed, shift->episodes_needed.value_or(INT64_MAX));
  }
  const std::string reason =
      fmt::format("Too few episodes to tell whether {} moved", phrase::list(names));
  if (needed == INT64_MAX) return reason + ", and no number is likely to do; raise --tolerance.";
  const std::string advice = fmt::format("{}; --episodes {} would do", reason, needed);
  if (needed <= checked.baseline->episodes) return advice + ".";
  return fmt::format("{}, here and for --update: the baseline has only {}.", advice,
                     grouped(checked.baseline->episodes));
}

CheckCase baseline_case(const CheckedScenario& checked, const std::vector<ChangedPlace>& places,
                        const LevelInfo& level_info) {
  const Check& check = checked.check;
  CheckCase item{Kind::comparison, "baseline", worst_of(check.shifts)};
  if (item.verdict == Verdict::failed) {
    describe_failure(item, checked, places, level_info);
  } else if (item.verdict == Verdict::unsure) {
    item.lines = {too_few_text(checked)};
  } else if (check.is_identical()) {
    item.lines = {fmt::format("Its first {} played exactly as in the baseline.",
                              counted(check.identical_episodes, "episode"))};
  } else {
    item.lines = {"Nothing moved by more than luck and the tolerance explain."};
  }
  return item;
}

CheckCase playability_case(const CheckedScenario& checked) {
  const Evidence& evidence = checked.check.evidence;
  const auto [verdict, problem] = checked.check.playability;
  CheckCase item{Kind::requirement, "playable", verdict, {}, checked.trace_command(0)};
  if (problem == Playability::Problem::stuck) {
    const Sums& stuck = evidence.metric_sums[index_named(evidence.metrics, "stuck_rate")];
    item.lines = {
        fmt::format("The bot is stuck in {} of the episodes, so the level was hardly played.",
                    phrase::percent(stuck.measurement().value)),
        R"(Check the player's speed, size and start. If this is meant, put a range for "stuck_rate" in `expect`.)"};
    item.command = checked.trace_command(stuck.highest.episode);
  } else {
    item.lines = {fmt::format("None of {} was won, so what lies past the bot was not checked.",
                              counted(evidence.episodes, "episode"))};
    item.lines.insert(item.lines.end(), checked.obstacles.begin(), checked.obstacles.end());
    item.lines.push_back(fmt::format(
        R"(Make the goal reachable within the duration, or give more --episodes. If this is meant, put "win_rate": {{"max": {}}} in `expect`.)",
        Playability::kHopelessWinRate));
  }
  if (verdict == Verdict::unsure && !checked.check.was_cut_short)
    item.lines.front() += " The episodes are too few to be sure.";
  return item;
}

}  // namespace

std::string CheckedScenario::trace_command(std::int64_t episode) const {
  return fmt::format("peril trace {} --seed {} --episode {}{}",
                     shell_quoted(file.starts_with('-') ? "./" + file : file), seed, episode,
                     replay_flags);
}

std::string CheckText::headline() const {
  PERIL_ASSERT(!cases.empty());
  return std::ranges::max_element(cases, {}, &CheckCase::verdict)->lines.front();
}

std::string_view name_of(Verdict verdict) {
  constexpr std::array kNames{"passed", "unsure", "failed"};
  return kNames[static_cast<std::size_t>(verdict)];
}

std::string name_of(const TestResult& shift, const Evidence& evidence) {
  const std::string& metric = shift.change.metric.name;
  if (shift.subject == Subject::persona)
    return metric + " for " + in_quotes(evidence.scenario->player.personas()[shift.index].name);
  return shift.subject == Subject::metric ? metric : "deaths_per_episode";
}

std::string sentence_of(const ChangedPlace& place, const Evidence& evidence,
                        const LevelInfo& level_info) {
  const TestResult& shift = *place.result;
  const bool has_point = shift.subject == Subject::region && !place.cells.empty();
  const std::string around =
      has_point ? fmt::format(", around {},", level_info.coordinates_of(place.cells.front())) : "";
  const std::string text =
      shift_text(shift, fmt::format("deaths_per_episode {}{}", place.name, around));
  const DeathCounts death_counts =
      shift.is_high ? deaths_on(evidence.death_counts, place.cells) : DeathCounts();
  return death_counts.empty() ? text
                              : text + ' ' + main_killer_text(death_counts, *evidence.scenario);
}

CheckText check_text_of(const CheckedScenario& checked, bool with_page) {
  const Check& check = checked.check;
  const LevelInfo level_info = level_info_of(checked.loaded.scenario, checked.loaded.objects);
  CheckText check_text{checked.loaded.scenario.name, checked.file, check.evidence.episodes,
                       check.verdict(), check.was_cut_short};
  check_text.warnings = checked.loaded.warnings;
  if (!checked.baseline && check.evidence.episodes == 0) {
    check_text.verdict = Verdict::failed;
    check_text.cases.push_back(
        {Kind::requirement,
         "nothing to check",
         Verdict::failed,
         {"No expectation applies and there is no baseline, so nothing was checked.",
          "Give the scenario an `expect`; or write a baseline with --baseline FILE "
          "--update, and check against that."}});
  }
  std::vector<ChangedPlace> places;
  if (checked.baseline) {
    places = changed_places(check, *checked.baseline, level_info);
    check_text.cases.push_back(baseline_case(checked, places, level_info));
  }
  if (check.is_digest_wrong) {
    check_text.cases.push_back(
        {Kind::comparison,
         "digest",
         Verdict::failed,
         {fmt::format("The digest changed: its first {} did not all play as in "
                      "the baseline.",
                      counted(check.differing_episodes, "episode"))}});
  }
  if (check.playability.verdict != Verdict::passed)
    check_text.cases.push_back(playability_case(checked));
  for (const TestResult& range : check.ranges)
    check_text.cases.push_back(expectation_case(range, checked, level_info));
  check_text.json = check_json(checked, check_text, places, level_info);
  if (with_page) check_text.page = check_page(checked, check_text, places, level_info);
  return check_text;
}

CheckText check_text_of_missing(const BaselineEntry& entry) {
  CheckText check_text{entry.name, entry.file, 0, Verdict::failed};
  check_text.cases.push_back(
      {Kind::comparison,
       "missing",
       Verdict::failed,
       {fmt::format("The baseline has {}, but its scenario {}was not found, so it was not checked.",
                    in_quotes(entry.name), entry.file.empty() ? "" : entry.file + ' '),
        "If it has moved, add its new folder to the command. If it is gone for good, or the "
        "baseline has moved, run the same "
        "check with --update."}});
  check_text.json = check_text_json(check_text);
  return check_text;
}

}  // namespace peril
