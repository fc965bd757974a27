#include "report/hit_caption.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace peril {
namespace {

// A caption gives the attacker's distance only from this far off, where it may be out of view.
constexpr int kRangedHitTiles = 3;

std::string fall_caption(const Flight& flight) {
  if (flight.knocked_back_by)
    return fmt::format("The player is knocked back by {}, and falls out of the level.",
                       *flight.knocked_back_by);
  if (flight.hit_ceiling)
    return "The player takes off, hits a ceiling, and falls out of the level.";
  return flight.has_risen
             ? "The player takes off, misses the landing, and falls out of the level."
             : "The player goes over an edge without jumping, and falls out of the level.";
}

std::string weapon_text(const Scenario& scenario, StringId cause) {
  const auto& causes = scenario.world_def.causes;
  for (const auto& [known, text] : {std::pair{causes.contact, "by touch"},
                                    {causes.melee, "with a blow"},
                                    {causes.shot, "with a shot"},
                                    {causes.beam, "with a beam"},
                                    {causes.blast, "with a blast"}}) {
    if (cause == known) return text;
  }
  return fmt::format("with its \"{}\"", scenario.text(cause));
}

std::string attack_caption(const Scenario& scenario, const World& world, const Hit& hit,
                           const Culprit& culprit) {
  const Actor& player = world.player();
  const auto tiles =
      std::llround(std::sqrt(static_cast<double>(squared_length(culprit.position - hit.position))) /
                   world.grid().layout().cell_size().x);
  return fmt::format("{} {} the player {}{}{}.{}", attacker_of(scenario, hit),
                     player.alive() ? "hits" : "kills", weapon_text(scenario, hit.cause),
                     tiles >= kRangedHitTiles ? fmt::format(" from {} tiles away", tiles) : "",
                     culprit.state == kNoString
                         ? ""
                         : fmt::format(", in its state \"{}\"", scenario.text(culprit.state)),
                     // A hit that the player survives may itself have thrown it into the air.
                     player.alive() || player.has_footing(world.def_of(player).character)
                         ? ""
                         : " The player was in the air.");
}

}  // namespace

bool is_fall(const World& world, const Hit& hit) {
  return !hit.by && hit.cause == world.def().causes.fall;
}

std::string attacker_of(const Scenario& scenario, const Hit& hit) {
  if (hit.by) return fmt::format("\"{}\"", scenario.text(hit.by->id));
  if (hit.hazard != kNoString) return fmt::format("the hazard \"{}\"", scenario.text(hit.hazard));
  return hit.cause == scenario.world_def.causes.crush ? "a moving platform" : "a hazard tile";
}

std::string caption_of(const Scenario& scenario, const World& world, const Hit& hit,
                       const Flight& flight) {
  if (is_fall(world, hit)) return fall_caption(flight);
  const Actor& player = world.player();
  std::string outcome;
  if (player.alive()) {
    outcome = hit.damage == 0 ? " It costs the player an extra hit, and no health."
                              : fmt::format(" The player has {} health left.", player.health);
  }
  if (hit.by) return attack_caption(scenario, world, hit, *hit.by) + outcome;
  if (hit.cause == world.def().causes.crush) return "A moving platform crushes the player.";
  return fmt::format("The player touches {}{}.{}", attacker_of(scenario, hit),
                     player.alive() ? "" : " and dies", outcome);
}

}  // namespace peril
