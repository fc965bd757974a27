#include "analysis/phrase.h"

#include <fmt/core.h>

#include <cmath>

#include "core/assert.h"
#include "core/text.h"

namespace peril::phrase {
namespace {

constexpr int kDigits = 2;
constexpr int kMaxDigits = 5;
constexpr std::size_t kMaxKillers = 3;
// A killer after the first is named if it has this share of the deaths.
constexpr double kMinShareNamed = 0.095;
// The named killers are the main ones only if they have this share between them.
constexpr double kMainShare = 0.5;
// Above this, "one in N" would be too coarse.
constexpr double kMaxOneIn = 0.36;

std::string in_digits(double value, int digits) {
  const std::string text = significant(value, digits);
  return std::abs(value) >= 1000 ? grouped(std::llround(value)) : text;
}

// Joins those names of `entry` that `shared` has too or, with `is_own`, that `shared` lacks.
std::string names_in(const KillerShare& entry, const KillerShare& shared, bool is_own) {
  std::vector<std::string> parts;
  const auto add = [&](std::string KillerShare::* name, const char* prefix) {
    if (!(entry.*name).empty() && (shared.*name).empty() == is_own)
      parts.push_back(prefix + in_quotes(entry.*name));
  };
  add(&KillerShare::killer, "");
  if (!(is_own ? entry : shared).has_other_states) add(&KillerShare::state, "in its state ");
  add(&KillerShare::cause, entry.killer.empty() ? "" : "by ");
  return joined(parts, " ");
}

}  // namespace

std::string number(double value) { return in_digits(value, kDigits); }

std::string percent(double share) {
  if (share > 0 && share < 0.001) return "under 0.1%";
  if (share < 1 && share > 0.999) return "over 99.9%";
  const bool is_near_an_end = (share > 0 && share < 0.0095) || (share < 1 && share > 0.9905);
  return fmt::format("{:.{}f}%", 100 * share, is_near_an_end ? 1 : 0);
}

std::string with_interval(const Estimate& estimate, std::string_view unit) {
  const std::string after = unit.empty() ? "" : fmt::format(" {}", unit);
  if (!estimate.high) return number(estimate.value) + after;
  int digits = kDigits;
  while (digits < kMaxDigits &&
         (in_digits(estimate.low, digits) == in_digits(*estimate.high, digits)))
    ++digits;
  return fmt::format("{}{} ({} to {})", in_digits(estimate.value, digits), after,
                     in_digits(estimate.low, digits), in_digits(*estimate.high, digits));
}

std::string share_with_interval(const Estimate& share) {
  return fmt::format("{} ({} to {})", percent(share.value), percent(share.low),
                     percent(share.high.value_or(1)));
}

std::string odds(double share) {
  PERIL_ASSERT(share > 0);
  const double one_in = std::round(1 / share);
  const int tenths = rounded(10 * share);
  const bool is_nearer = std::abs(1 / one_in - share) <= std::abs(tenths / 10.0 - share);
  if (share <= kMaxOneIn && (is_nearer || tenths <= 2)) return "One in " + number(one_in);
  if (tenths == 10) return share < 1 ? "Nearly all" : "All";
  return tenths == 5 ? "Half of those" : fmt::format("{} in 10", tenths);
}

std::string time(double seconds) {
  constexpr double kMinute = 60;
  constexpr double kHour = 3600;
  if (seconds < 2 * kMinute) return number(seconds) + " s";
  return seconds < 2 * kHour ? number(seconds / kMinute) + " minutes"
                             : number(seconds / kHour) + " hours";
}

std::string list(std::vector<std::string> items, std::size_t most) {
  if (items.size() > most + 1) {
    const std::int64_t more = std::ssize(items) - static_cast<std::int64_t>(most);
    items.resize(most);
    items.push_back(grouped(more) + " more");
  }
  if (items.size() < 2) return joined(items, "");
  const std::string last = items.back();
  items.pop_back();
  return joined(items, ", ") + " and " + last;
}

std::string killers(std::span<const KillerShare> shares, std::string_view noun) {
  PERIL_ASSERT(!shares.empty());
  // Names that all the killers have in common are said once.
  KillerShare shared = shares.front();
  for (const KillerShare& entry : shares) {
    shared.has_other_states = shared.has_other_states || entry.has_other_states;
    for (const auto name : {&KillerShare::killer, &KillerShare::state, &KillerShare::cause}) {
      if (entry.*name != shared.*name) (shared.*name).clear();
    }
  }
  const std::string common = names_in(shares.front(), shared, false);
  std::vector<std::string> parts;
  double named = 0;
  for (const KillerShare& entry : shares) {
    if (parts.size() == kMaxKillers || (!parts.empty() && entry.share < kMinShareNamed)) break;
    const std::string own = names_in(entry, shared, true);
    if (own.empty()) continue;
    parts.push_back(fmt::format("{} ({})", own, percent(entry.share)));
    named += entry.share;
  }
  if (std::ranges::all_of(shares, &std::string::empty, &KillerShare::killer)) noun = "cause";
  if (parts.empty()) return common.empty() ? "" : fmt::format(" The {} is {}.", noun, common);
  if (!shared.killer.empty()) return fmt::format(" The {} is {}, {}.", noun, common, list(parts));
  if (named < kMainShare)
    return fmt::format(" No {} stands out: there are many, such as {}.", noun, list(parts));
  return fmt::format(" The main {}{} {}{}.", noun, parts.size() == 1 ? " is" : "s are", list(parts),
                     common.empty() ? "" : (parts.size() == 1 ? ", " : ", each ") + common);
}

std::string attacks(std::span<const KillerShare> shares) {
  double named = 0;
  std::vector<std::string> parts;
  for (const KillerShare& entry : shares) {
    if (parts.size() == kMaxKillers || (!parts.empty() && entry.share < kMinShareNamed)) break;
    std::string& part = parts.emplace_back("by " + in_quotes(entry.cause));
    if (!entry.has_other_states && !entry.state.empty() && entry.state != entry.cause)
      part += " in its state " + in_quotes(entry.state);
    if (shares.size() > 1) part += fmt::format(" ({})", percent(entry.share));
    named += entry.share;
  }
  if (1 - named >= kMinShareNamed) parts.emplace_back("in other ways");
  return fmt::format(" It hurts {}.", list(parts));
}

}  // namespace peril::phrase
