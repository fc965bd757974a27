#include "analysis/obstacle_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "analysis/phrase.h"
#include "core/text.h"
#include "validate/explain.h"

namespace peril {
namespace {

// A way of failing with less than this share goes unsaid.
constexpr double kMinFailureShare = 0.025;
// A ceiling is blamed if this share of those who jump hit it.
constexpr double kMinBumpShare = 0.25;

struct Verb {
  std::string_view one;
  std::string_view many;
};

std::string_view who_try(ObstacleId::Kind kind) {
  switch (kind) {
    case ObstacleId::Kind::enemy: return "meet this enemy";
    case ObstacleId::Kind::hazard: return "come near this hazard";
    case ObstacleId::Kind::pit: return "try to cross this pit";
    case ObstacleId::Kind::jump: return "try this jump";
    default: return "enter this room";
  }
}

std::string odds_sentence(const Obstacle& obstacle, const Rate& rate, Verb verb) {
  const std::string odds = phrase::odds(rate.value());
  return fmt::format("{} who {} {}: {} of {}.", odds, who_try(obstacle.id.kind),
                     odds.starts_with("One") ? verb.one : verb.many,
                     phrase::share_with_interval(rate.share()),
                     counted(obstacle.tries(), "try", "tries"));
}

std::string course_sentence(const Jump& jump) {
  const char* way = jump.direction > 0 ? "right" : "left";
  if (jump.uses_platform) return fmt::format("The jump goes to the {}.", way);
  const std::string start =
      fmt::format("The jump goes {} from the edge at {}", way, place_text(jump.edge));
  if (!jump.gap) return start + '.';
  const int rise = -whole_pixels(jump.gap->y);
  const std::string height = rise == 0 ? ""
                                       : fmt::format(", to a floor {} px {}", std::abs(rise),
                                                     rise > 0 ? "higher" : "lower");
  return fmt::format("{}, over {} px{}.", start, std::max(0, whole_pixels(jump.gap->x)), height);
}

std::string window_sentence(const Jump& jump) {
  const std::optional<TakeoffWindow>& window = jump.usual_window();
  if (jump.uses_platform) return "Its timing depends on a moving platform.";
  if (!window) return jump.gap ? "" : "Nobody landed, and the bot found no way across.";
  if (window->has_no_end) return "The take-off cannot be too late.";
  const auto milliseconds = [](const TakeoffWindow& one) {
    return phrase::number(1000 * one.seconds);
  };
  std::string gait;
  const std::optional<TakeoffWindow>& other = jump.windows[jump.do_most_run ? 0 : 1];
  if (other && !other->has_no_end) {
    gait = fmt::format(" at a {} ({} ms at a {})", jump.do_most_run ? "run" : "walk",
                       milliseconds(*other), jump.do_most_run ? "walk" : "run");
  } else if (!other && jump.do_most_run) {
    gait = " and needs a run";
  }
  return fmt::format("The window for the take-off is {} ms wide{}, {}.", milliseconds(*window),
                     gait,
                     leads_text(whole_pixels(window->earliest), whole_pixels(window->latest)));
}

}  // namespace

std::string title_of(const Obstacle& obstacle, const LevelInfo& level_info,
                     const StringTable& strings) {
  std::string title = fmt::format("The {}", obstacle.id.kind_name());
  const std::string name = obstacle.name == kNoString ? "" : in_quotes(strings.text(obstacle.name));
  if (!name.empty()) title += ' ' + name;
  if (obstacle.id.kind == ObstacleId::Kind::jump && obstacle.jump)
    title += obstacle.jump->direction > 0 ? " to the right," : " to the left,";
  if (obstacle.cells.empty()) return title;
  const std::string place = level_info.name_of(obstacle.cells.front());
  if (obstacle.id.kind == ObstacleId::Kind::room && place.starts_with("in \""))
    return title + place.substr(2);
  // An enemy's place is where it does its harm, which may be far from where the level puts it.
  if (obstacle.id.kind == ObstacleId::Kind::enemy) title += ", striking";
  // A thing is not placed by itself, and a part of the map is too vague for one obstacle.
  if ((!name.empty() && place.ends_with(name)) || place.ends_with("of the map"))
    return title + " at " + level_info.coordinates_of(obstacle.cells.front());
  return title + ' ' + place;
}

std::string risk_sentence(const Obstacle& obstacle, const WorldDef& world_def) {
  const bool are_all_falls = std::ranges::all_of(
      obstacle.hits, [&](const Death& hit) { return hit.cause == world_def.causes.fall; });
  Verb verb{"is hurt", "are hurt"};
  if (obstacle.is_deadly()) verb = are_all_falls ? Verb{"falls", "fall"} : Verb{"dies", "die"};
  return odds_sentence(obstacle, obstacle.risk(), verb);
}

std::string spotted_sentence(const Obstacle& obstacle) {
  return odds_sentence(obstacle, obstacle.spotted, {"is spotted", "are spotted"});
}

std::string failures_text(const Jump& jump) {
  static constexpr std::array kWays{
      "take off too early", "take off too late", "go over the edge without jumping",
      "fall short",         "go too far",        "are hit in the air"};
  const double total = std::reduce(jump.failures.begin(), jump.failures.end(), 0.0);
  std::array<std::size_t, kWays.size()> order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater<>(),
                           [&](std::size_t way) { return jump.failures[way]; });
  std::vector<std::string> parts;
  for (const std::size_t way : order) {
    const auto count = static_cast<double>(jump.failures[way]);
    if (count > kMinFailureShare * total)
      parts.push_back(fmt::format("{} {}", phrase::percent(count / total), kWays[way]));
  }
  return phrase::list(parts);
}

std::string leads_text(int earliest, int latest) {
  if (earliest == latest)
    return fmt::format("{} px {} the edge", std::abs(latest), latest < 0 ? "past" : "before");
  if (latest >= 0) return fmt::format("from {} to {} px before the edge", earliest, latest);
  if (earliest <= 0) return fmt::format("from {} to {} px past the edge", -earliest, -latest);
  return fmt::format("from {} px before the edge to {} px past it", earliest, -latest);
}

std::string jump_sentences(const Jump& jump) {
  std::vector<std::string> sentences;
  sentences.push_back(course_sentence(jump));
  if (jump.head_bumps >= kMinBumpShare)
    sentences.push_back(fmt::format("A ceiling cuts it short: {} of those who jump hit their head.",
                                    phrase::percent(jump.head_bumps)));
  if (const std::string failures = failures_text(jump); !failures.empty())
    sentences.push_back(fmt::format("Of those who fail the jump, {}.", failures));
  if (const std::string window = window_sentence(jump); !window.empty())
    sentences.push_back(window);
  if (jump.leads)
    sentences.push_back(fmt::format("Most players take off {}.",
                                    leads_text(jump.leads->back(), jump.leads->front())));
  return joined(sentences, " ");
}

}  // namespace peril
