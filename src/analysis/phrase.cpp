#include "analysis/phrase.h"

#include <fmt/core.h>

#include <cmath>

#include "core/text.h"

namespace peril::phrase {
namespace {

constexpr int kDigits = 2;
constexpr int kMostDigits = 5;
constexpr std::size_t kMostKillers = 3;
// A killer after the first is named if it has this share of the deaths.
constexpr double kLeastShareNamed = 0.095;

std::string in_digits(double value, int digits) {
  const std::string text = significant(value, digits);
  return std::abs(value) >= 1000 ? grouped(std::llround(value)) : text;
}

// Those of a blame's names that are given, and that `shared` has or, with `is_own`, lacks.
std::string names_in(const Blame& blame, const Blame& shared, bool is_own) {
  std::vector<std::string> parts;
  const auto add = [&](std::string Blame::* name, const char* lead) {
    if (!(blame.*name).empty() && (shared.*name).empty() == is_own)
      parts.push_back(lead + in_quotes(blame.*name));
  };
  add(&Blame::killer, "");
  add(&Blame::state,
      (is_own ? blame : shared).has_other_states ? "mostly in its state " : "in its state ");
  add(&Blame::cause, blame.killer.empty() ? "" : "by ");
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
  while (digits < kMostDigits &&
         (in_digits(estimate.low, digits) == in_digits(*estimate.high, digits)))
    ++digits;
  return fmt::format("{}{} ({} to {})", in_digits(estimate.value, digits), after,
                     in_digits(estimate.low, digits), in_digits(*estimate.high, digits));
}

std::string share_with_interval(const Estimate& share) {
  return fmt::format("{} ({} to {})", percent(share.value), percent(share.low),
                     percent(share.high.value_or(1)));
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

std::string killers(std::span<const Blame> blames) {
  // What they all have in common is said once.
  Blame shared = blames.front();

  for (const Blame& blame : blames) {
    shared.has_other_states = shared.has_other_states || blame.has_other_states;
    for (const auto name : {&Blame::killer, &Blame::state, &Blame::cause}) {
      if (blame.*name != shared.*name) (shared.*name).clear();
    }
  }
  const std::string common = names_in(blames.front(), shared, false);
  std::vector<std::string> parts;
  for (const Blame& blame : blames) {
    if (parts.size() == kMostKillers || (!parts.empty() && blame.share < kLeastShareNamed)) break;
    if (const std::string own = names_in(blame, shared, true); !own.empty())
      parts.push_back(fmt::format("{} ({})", own, percent(blame.share)));
  }
  const char* noun =
      std::ranges::all_of(blames, &std::string::empty, &Blame::killer) ? "cause" : "killer";
  if (parts.empty()) return common.empty() ? "" : fmt::format(" The {} is {}.", noun, common);
  if (!shared.killer.empty()) return fmt::format(" The killer is {}, {}.", common, list(parts));
  return fmt::format(" The main {}{} {}{}.", noun, parts.size() == 1 ? " is" : "s are", list(parts),
                     common.empty() ? "" : (parts.size() == 1 ? ", " : ", each ") + common);
}

}  // namespace peril::phrase
