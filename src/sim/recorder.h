#pragma once

#include <optional>
#include <vector>

#include "sim/episode.h"
#include "sim/sighting_filter.h"
#include "sim/spawn_deaths.h"
#include "sim/tally.h"
#include "sim/try_counter.h"

namespace peril {

// Turns the events of episodes into counts, kills and a digest.
class Recorder : public Events {
 public:
  explicit Recorder(const Scenario& scenario);
  // Its TryCounter points into its tally, so it cannot be copied.
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  // Call this before an episode starts.
  void begin(std::int64_t number);
  // Call this once the episode is over. It adds the episode to the tally.
  Result finish(const Episode& episode);
  // Calls begin(), plays a whole episode that reports to this recorder, and calls finish().
  Result play(Episode& episode, std::uint64_t seed, std::int64_t number);

  // The deaths of the latest episode. Their `persona` is set only by finish().
  std::span<const Kill> kills() const { return kills_; }
  std::span<const Incident> incidents() const { return incidents_; }
  const Tally& tally() const { return tally_; }
  // Returns the tally, and leaves an empty one behind.
  Tally take_tally();

  void on_player_time(Tick tick, Vec position, bool is_in_grace) final;
  void on_side_move(const World& world) final;
  void on_seen(const World& world, const Actor& viewer) final;
  void on_survey(const World& world) final;
  void on_enemy_time(Vec last, Vec step, Tick ticks) final;
  void on_hit(const World& world, const Actor& victim, const Hit& hit) override;
  void on_prop(const World& world, const Prop& prop) override;
  void on_state(const World& world, const Actor& actor, const State& state, int counter,
                const Reason& reason) override;
  void on_state_time(int counter, Tick ticks) final;
  void on_fault(const World& world, const Actor& actor, Fault fault, Tick since) override;

 private:
  template <class... Numbers>
  void add_to_digest(const World& world, Numbers... numbers) {
    digest_ = hash_combine(digest_, world.tick(), numbers...);
  }
  void count_damage(const World& world, const Hit& hit);
  void visit_new_stays(Tick now);
  void count_death(const World& world, const Actor& victim, const Hit& hit);
  void count_stays(Tick last_tick, const BotReport& report);
  void count_bot_fault(const World& world, Fault fault,
                       const std::optional<BotReport::FaultStart>& start);
  int group() const { return static_cast<int>(result_.episode % kGroups); }

  const Scenario* scenario_;
  GridLayout layout_;
  Tally tally_;
  std::optional<TryCounter> tries_;

  // The rest describe the episode under way.
  Result result_;
  std::uint64_t digest_ = 0;
  SpawnDeaths spawn_deaths_;
  SightingFilter sightings_;
  std::vector<Incident> incidents_;
  std::vector<Kill> kills_;
  std::vector<Stay> stays_;  // There is room for a new one in every tick.
  std::size_t stay_count_ = 0;
  int last_stay_ = 0;
  std::size_t stays_visited_ = 0;
  Tick visited_until_ = 0;
};

}  // namespace peril
