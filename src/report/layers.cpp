#include <algorithm>

#include "report/heatmap.h"

namespace peril {

Heatmap danger_map(const Danger& danger) {
  if (!danger.is_risk()) {
    return {"danger",
            "Deaths, smoothed",
            "Smoothed deaths in a cell",
            "no death or killer nearby",
            "These are counts, not risk: they follow where players go as much as where it is "
            "dangerous.",
            danger.surface(),
            Heatmap::Kind::rate,
            &danger,
            false};
  }
  return {"danger",
          "Danger",
          "Deaths for each second exposed",
          "never exposed here",
          "The risk of being in a place, however many players go there. Where play was thin, a "
          "cell leans on the ground around it.",
          danger.surface(),
          Heatmap::Kind::rate,
          &danger};
}

std::vector<Heatmap> heatmaps_of(const Heat& heat, const Danger& danger) {
  std::vector<Heatmap> maps{danger_map(danger)};
  const auto add = [&](Heatmap map, const Counts& counts, const Counts& presence,
                       double factor = 1) {
    if (counts.empty() || (!map.has_picture && std::ranges::max(counts) == 0)) return;
    map.surface = surface_of(counts, presence, factor);
    maps.push_back(std::move(map));
  };
  const char* unvisited = danger.is_risk() ? "never visited" : "no death";
  add({"deaths", "Where the player died", "Deaths", unvisited,
       "Counts follow traffic as much as risk: a busy, mild place can outnumber a deadly, quiet "
       "one."},
      heat.player_deaths, heat.player_ticks);
  add({"killers", "Where the killers stood", "Kills from here",
       heat.enemy_ticks.empty() ? "no killer" : "no enemy came",
       "Where each killer was as the player died. For a shot, that is where the shooter was."},
      heat.killer_positions, heat.enemy_ticks);
  const double tick = 1.0 / std::max(1, heat.tick_rate);
  add({"time", "Where the player spent time", "Seconds exposed", unvisited,
       "Over all episodes, without the time in grace. The other layers say nothing of a place that "
       "the player never reached."},
      heat.exposed_ticks, heat.player_ticks, tick);
  add({.id = "damage",
       .title = "Where the player was hurt",
       .unit = "Health lost",
       .unknown = unvisited,
       .advice = "Every hit, and not only the last.",
       .has_picture = false},
      heat.player_damage == heat.player_deaths ? Counts() : heat.player_damage, heat.player_ticks);
  add({.id = "enemy_time",
       .title = "Where enemies spent time",
       .unit = "Enemies' seconds",
       .unknown = "no enemy came",
       .advice = "Over all episodes and all enemies.",
       .has_picture = false},
      heat.enemy_ticks, heat.enemy_ticks, tick);
  add({.id = "enemy_deaths",
       .title = "Where enemies died",
       .unit = "Enemies' deaths",
       .unknown = "no enemy came",
       .advice = "Of any cause.",
       .has_picture = false},
      heat.enemy_deaths, heat.enemy_ticks);
  return maps;
}

}  // namespace peril
