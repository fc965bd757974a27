#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/danger.h"
#include "analysis/deaths.h"
#include "analysis/level_info.h"

namespace peril {

struct Obstacle;

struct Example {
  std::int64_t episode = 0;
  Tick tick = 0;  // A tick of 0 means the whole episode.
  friend bool operator==(const Example&, const Example&) = default;
};

// A Finding is something that a designer should know, in plain sentences.
struct Finding {
  enum class Kind : std::uint8_t {
    danger_spot,
    hot_spot,
    safe_spot,
    post,
    spawn_deaths,
    unvisited,
    dominant,
    harmless,
    enemy,
    spotted
  };
  static constexpr std::array<std::string_view, 10> kKindNames{
      "danger_spot", "hot_spot", "safe_spot", "post",  "spawn_deaths",
      "unvisited",   "dominant", "harmless",  "enemy", "spotted"};

  // The title of an area with more cells than this calls it wide.
  static constexpr std::size_t kWideCells = 60;
  // A finding that is ranked by its toll weighs this, plus its share of the level's toll.
  static constexpr double kTollWeight = 2;

  Kind kind = Kind::danger_spot;
  double weight = 0;  // Findings are ranked by weight.
  std::string title;
  std::string text;
  Cells cells;          // The first cell is the centre. A finding with no place has none.
  std::string measure;  // This names the quantity in `estimate`.
  Estimate estimate;
  std::vector<KillerShare> killers;
  std::optional<Example> example;
  const Obstacle* obstacle = nullptr;

  std::string_view kind_name() const { return kKindNames[static_cast<std::size_t>(kind)]; }
  // Finds the killers of these deaths, and takes the main one's typical death as the example.
  // Returns a sentence that names them.
  std::string set_killers(std::span<const Death* const> deaths, const StringTable& strings,
                          std::string_view noun = "killer");
};

// Findings are drawn from Observations, which come from a run or from outside logs.
struct Observations {
  const LevelInfo& level_info;
  const Heat& heat;
  const Danger& danger;
  const DeathSample& sample;
  std::span<const Obstacle> obstacles;  // Only a run that counted its tries has any.

  template <class Test>
  std::vector<const Death*> deaths_where(Test test) const {
    std::vector<const Death*> found;
    for (const Death& death : sample.deaths()) {
      if (test(death)) found.push_back(&death);
    }
    return found;
  }

  // Estimates what share of all deaths these are.
  Estimate share_of(std::span<const Death* const> deaths) const;
};

// Each function returns one kind of finding, the most important first.
std::vector<Finding> danger_spots(const Observations& observed);
std::vector<Finding> safe_spots(const Observations& observed);
std::vector<Finding> killing_posts(const Observations& observed);
std::vector<Finding> spawn_deaths(const Observations& observed);
std::vector<Finding> dominant_killers(const Observations& observed);
std::vector<Finding> unvisited_places(const Observations& observed, const Scenario& scenario);
std::vector<Finding> worst_obstacles(const Observations& observed, const Scenario& scenario,
                                     const Tally& tally);
// This leaves out the enemies that an earlier finding is about.
std::vector<Finding> watchers(const Observations& observed, const Scenario& scenario,
                              const Tally& tally, std::span<const Finding> earlier);
// These are the enemies, hazards and attacks that did no harm, or were never put to the test.
std::vector<Finding> idle_threats(const Observations& observed, const Scenario& scenario,
                                  const Tally& tally);

// These return the findings of every kind that applies, ranked by weight.
std::vector<Finding> findings_of(const Observations& observed);
std::vector<Finding> findings_of(const Observations& observed, const Scenario& scenario,
                                 const Tally& tally);

}  // namespace peril
