#include "sim/try_counter.h"

#include <algorithm>
#include <utility>

#include "bot/persona.h"
#include "collision/sight.h"

namespace peril {
namespace {

// A player who comes back to an obstacle after this long is trying it anew.
constexpr double kTryGapSeconds = 3;

}  // namespace

TryCounter::TryCounter(const Scenario& scenario, ObstacleCounts& counts)
    : scenario_(&scenario),
      map_(scenario.obstacle_map.get()),
      counts_(&counts),
      try_gap_(ticks_in(kTryGapSeconds, scenario.world_def.tick_rate)),
      try_of_enemy_(scenario.world_def.strings.size(), kNowhere) {
  for (const ObstacleMap::Area& area : map_->areas) tries_.push_back({area.id});
  for (const Enemy& enemy : scenario.enemies) {
    try_of_enemy_[enemy.name] = static_cast<int>(tries_.size());
    tries_.push_back({{ObstacleId::Kind::enemy, enemy.name}});
  }
}

void TryCounter::begin(std::int64_t episode) {
  episode_ = episode;
  ++life_;
  stretch_ = kNowhere;
  is_in_air_ = false;
  flight_.reset();
}

void TryCounter::finish() {
  if (flight_) end_flight(FlightKey::End::landed);
}

void TryCounter::count_once(Try& attempt, Row row) {
  const auto index =
      std::ranges::find(kTryRows, row, &decltype(kTryRows)::value_type::second) - kTryRows.begin();
  if (!std::exchange(attempt.is_counted[index], true))
    ++(counts_->tries[attempt.id].*row)[episode_ % kGroups];
}

TryCounter::Try& TryCounter::touch(int index, Tick first, Tick last) {
  Try& attempt = tries_[index];
  if (attempt.life != life_ || first - attempt.last > try_gap_) {
    attempt = {attempt.id, life_};
    count_once(attempt, &TryCounts::tries);
  }
  attempt.last = last;
  return attempt;
}

void TryCounter::visit(int cell, Tick first, Tick last) {
  for (const int area : map_->areas_at(cell)) {
    if (touch(area, first, last).id.kind == ObstacleId::Kind::stretch) stretch_ = area;
  }
}

void TryCounter::survey(const World& world) {
  const Actor& player = world.player();
  for (const Slot slot : world.awake().subspan(1)) {
    const Actor& other = world.actor(slot);
    if (other.team != player.team && other.root != kPlayer && other.alive() &&
        squared_length(other.position() - player.position()) <=
            squared(map_->meeting_distances[other.def]) &&
        line_is_clear(world.grid(), player.position(), other.position()))
      touch(try_of_enemy_[other.id.name], world.tick(), world.tick());
  }
}

// A flight stays open through the tick of its landing, since that may be on spikes.
void TryCounter::follow_flight(const World& world) {
  if (flight_ && flight_->has_landed()) end_flight(FlightKey::End::landed);
  const NavGraph& graph = map_->nav_data->graph();
  const bool is_in_air = !world.player().has_footing(graph.config().character);
  if (!std::exchange(is_in_air_, is_in_air) && is_in_air) {
    flight_ = FlightTracker::begin(graph, world);
    jump_ = {};
  }
  if (flight_) flight_->follow(world);
}

// A flight is counted once, at its first hit or else at its end.
void TryCounter::end_flight(FlightKey::End end) {
  if (!flight_) return;
  if (!jump_.id.exists() && flight_->jump().exists()) {
    jump_.id = flight_->jump();
    count_once(jump_, &TryCounts::tries);
    ++counts_->flights[flight_->key(end)];
  }
  if (end == FlightKey::End::landed) flight_.reset();
}

// A fast fall may end some way past the hazard that it went through.
int TryCounter::source_of(const Hit& hit, int cell) const {
  if (hit.by) return try_of_enemy_[hit.by->id.name];
  const auto& causes = scenario_->world_def.causes;
  if (hit.cause == causes.crush) return kNowhere;
  const auto kind = hit.cause == causes.fall ? ObstacleId::Kind::pit : ObstacleId::Kind::hazard;
  int nearest = kNowhere;
  std::int64_t least = INT64_MAX;
  const auto consider = [&](int index) {
    const ObstacleMap::Area& area = map_->areas[index];
    const std::int64_t distance =
        squared_length(area.bounds.nearest_to(hit.position) - hit.position);
    if (area.id.kind != kind || area.entry != hit.hazard || distance >= least) return;
    nearest = index;
    least = distance;
  };
  std::ranges::for_each(map_->areas_at(cell), consider);
  if (nearest != kNowhere) return nearest;
  for (int index = 0; index < std::ssize(map_->areas); ++index) consider(index);
  return nearest;
}

// Counts an outcome for its source, and for the room and the stretch that the player is in.
HarmKey TryCounter::count_outcome(int source, int cell, Tick tick, std::span<const Row> rows) {
  const auto count_for = [&](int index) {
    if (index == kNowhere) return ObstacleId();
    Try& attempt = touch(index, tick, tick);
    for (const Row row : rows) count_once(attempt, row);
    return attempt.id;
  };
  count_for(stretch_);
  HarmKey key{.source = count_for(source), .cell = cell};
  for (const int area : map_->areas_at(cell)) {
    if (map_->areas[area].id.kind == ObstacleId::Kind::room) key.room = count_for(area);
  }
  return key;
}

void TryCounter::count_hit(const World& world, const Hit& hit) {
  static constexpr std::array<Row, 2> kFatal{&TryCounts::hurt, &TryCounts::killed};
  const bool is_fatal = !world.player().alive();
  const std::span<const Row> rows = std::span(kFatal).first(is_fatal ? 2 : 1);
  const int cell = world.grid().layout().nearest_index(hit.position);
  HarmKey key = count_outcome(source_of(hit, cell), cell, world.tick(), rows);
  key.state = hit.by ? hit.by->state : kNoString;
  key.cause = hit.cause;
  // To walk into spikes is to miss the jump over them.
  if (map_->nav_data && !flight_ && !is_in_air_ && key.source.kind == ObstacleId::Kind::hazard) {
    flight_ = FlightTracker::begin(map_->nav_data->graph(), world);
    jump_ = {};
    if (flight_) flight_->follow(world);
  }
  end_flight(hit.by ? FlightKey::End::hit : FlightKey::End::fell);
  if (flight_ && jump_.id.exists()) {
    key.jump = jump_.id;
    for (const Row row : rows) count_once(jump_, row);
  }
  counts_->harm[key].merge({1, hit.damage, is_fatal ? 1 : 0, 0, episode_, world.tick()});
  if (is_fatal) begin(episode_);
}

void TryCounter::count_sighting(const World& world, const Actor& viewer) {
  const Row row = &TryCounts::spotted;
  const int cell = world.grid().layout().nearest_index(world.player().position());
  const HarmKey key = count_outcome(try_of_enemy_[viewer.id.name], cell, world.tick(), {&row, 1});
  counts_->harm[key].merge({.sightings = 1, .episode = episode_, .tick = world.tick()});
}

}  // namespace peril
