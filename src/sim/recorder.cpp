#include "sim/recorder.h"

#include <algorithm>
#include <utility>

#include "core/assert.h"

namespace peril {

Recorder::Recorder(const Scenario& scenario)
    : scenario_(&scenario),
      layout_(scenario.world_def.grid.layout()),
      tally_(empty_tally(scenario)),
      spawn_deaths_(scenario),
      sightings_(scenario),
      stays_(scenario.duration + 1) {
  if (tally_.obstacles) tries_.emplace(scenario, *tally_.obstacles);
}

Tally Recorder::take_tally() { return std::exchange(tally_, empty_tally(*scenario_)); }

void Recorder::begin(std::int64_t number) {
  result_ = {number};
  digest_ = 0;
  spawn_deaths_ = SpawnDeaths(*scenario_);
  sightings_.clear();
  incidents_.clear();
  kills_.clear();
  stay_count_ = 0;
  last_stay_ = layout_.size();
  stays_visited_ = 0;
  visited_until_ = 0;
  if (tries_) tries_->begin(number);
}

Result Recorder::play(Episode& episode, std::uint64_t seed, std::int64_t number) {
  begin(number);
  episode.start(seed, number);
  episode.play_to_end();
  return finish(episode);
}

void Recorder::on_player_time(Tick tick, Vec position, bool is_in_grace) {
  const int cell = layout_.nearest_index(position);
  const int stay = is_in_grace ? ~cell : cell;
  // A stay is written in every tick and kept only if it is new, which costs less than a branch.
  stays_[stay_count_] = {stay, tick};
  stay_count_ += std::exchange(last_stay_, stay) != stay ? 1 : 0;
}

// The stay that is under way is visited again next time, from where this call leaves it.
void Recorder::visit_new_stays(Tick now) {
  if (!tries_ || now == visited_until_) return;
  for (std::size_t i = stays_visited_; i < stay_count_; ++i) {
    const int cell = stays_[i].cell;
    const Tick first = std::max(stays_[i].first, visited_until_ + 1);
    const Tick last = i + 1 < stay_count_ ? stays_[i + 1].first - 1 : now;
    if (first <= last) tries_->visit(cell < 0 ? ~cell : cell, first, last);
    stays_visited_ = i;
  }
  visited_until_ = now;
}

void Recorder::on_side_move(const World& world) {
  if (tries_) tries_->follow_flight(world);
}

void Recorder::on_survey(const World& world) {
  if (tries_) tries_->survey(world);
}

void Recorder::on_seen(const World& world, const Actor& viewer) {
  const Tick tick = world.tick();
  if (!sightings_.is_new(viewer, tick)) return;
  const Actor& player = world.player();
  const int cell = layout_.nearest_index(player.position());
  add_to_digest(world, viewer.key);
  ++tally_.heat.player_spotted[cell];
  ++tally_.grouped.sightings.mutable_row(cell)[group()];
  ++result_.measures[Measure::sightings];
  result_.measures[Measure::spotted] = 1;
  const Culprit by{viewer.id, viewer.key, viewer.position(), world.def_of(viewer).kind};
  incidents_.push_back({result_.episode, {player.id, player.position(), true, by}});
  visit_new_stays(tick);
  if (tries_) tries_->count_sighting(world, viewer);
}

void Recorder::on_enemy_time(Vec last, Vec step, Tick ticks) {
  if (ticks > 1) return count_trail(tally_.heat.enemy_ticks, layout_, last, step, ticks);
  ++tally_.heat.enemy_ticks[layout_.nearest_index(last)];
}

void Recorder::on_hit(const World& world, const Actor& victim, const Hit& hit) {
  add_to_digest(world, victim.key, hit.position.x, hit.position.y, hit.damage,
                world.def().strings.hash(hit.cause));
  if (hit.by) add_to_digest(world, hit.by->key, hit.by->position.x, hit.by->position.y);
  if (hit.on_player) count_damage(world, hit);
  if (!victim.alive()) count_death(world, victim, hit);
}

void Recorder::count_damage(const World& world, const Hit& hit) {
  const int cell = layout_.nearest_index(hit.position);
  tally_.heat.player_damage[cell] += hit.damage;
  tally_.grouped.damage.mutable_row(cell)[group()] += hit.damage;
  tally_.damage.by_source[hit.by ? hit.by->id.name : hit.hazard] += hit.damage;
  tally_.damage.by_cause[hit.cause] += hit.damage;
  result_.measures[Measure::damage] += hit.damage;
  incidents_.push_back({result_.episode, hit});
  visit_new_stays(world.tick());
  if (tries_) tries_->count_hit(world, hit);
}

void Recorder::count_death(const World& world, const Actor& victim, const Hit& hit) {
  const Tick tick = world.tick();
  const int cell = layout_.nearest_index(hit.position);
  Measures& measures = result_.measures;
  kills_.push_back({result_.episode, tick, world.state().player.deaths + 1, hit});
  ++tally_.kills[{hit.on_player, hit.killer_kind(), hit.by ? hit.by->state : kNoString, hit.cause}];
  if (!hit.on_player) {
    ++tally_.heat.enemy_deaths[cell];
    if (victim.team != world.player().team) ++measures[Measure::kills];
    return;
  }
  ++tally_.heat.player_deaths[cell];
  ++tally_.grouped.deaths.mutable_row(cell)[group()];
  if (hit.by) ++tally_.heat.killer_positions[layout_.nearest_index(hit.by->position)];
  if (++measures[Measure::deaths] == 1) result_.first_death = tick;
  if (spawn_deaths_.is_one(tick, hit.position)) ++measures[Measure::spawn_deaths];
  sightings_.clear();
}

void Recorder::on_prop(const World& world, const Prop& prop) {
  add_to_digest(world, world.def().strings.hash(prop.name));
}

void Recorder::on_state(const World& world, const Actor& actor, const State& state, int counter,
                        const Reason& /*reason*/) {
  ++tally_.state_stats.entries[counter];
  add_to_digest(world, actor.key, world.def().strings.hash(state.name_id));
}

void Recorder::on_state_time(int counter, Tick ticks) {
  tally_.state_stats.ticks[counter] += ticks;
}

void Recorder::on_fault(const World& /*world*/, const Actor& actor, Fault fault, Tick since) {
  tally_.state_stats.faults[actor.root][static_cast<std::size_t>(fault)].merge(
      {1, result_.episode, since, actor.id, actor.state, actor.position()});
}

void Recorder::count_bot_fault(const World& world, Fault fault,
                               const std::optional<BotReport::FaultStart>& start) {
  if (!start) return;
  result_.measures[fault == Fault::stuck ? Measure::stuck : Measure::stranded] = 1;
  tally_.state_stats.faults[kPlayer][static_cast<std::size_t>(fault)].merge(
      {1, result_.episode, start->since, world.player().id, kNoString, start->position});
}

void Recorder::count_stays(Tick last_tick, const BotReport& report) {
  stays_[stay_count_].first = last_tick + 1;
  for (std::size_t i = 0; i < stay_count_; ++i) {
    auto& [cell, first] = stays_[i];
    const Tick ticks = stays_[i + 1].first - first;
    // The time of a stuck bot counts as little toward the danger as time in grace does.
    if (report.stuck && first + ticks > report.stuck->since && cell >= 0) {
      tally_.heat.stuck_ticks[cell] += ticks;
      cell = ~cell;
    }
    tally_.heat.player_ticks[cell < 0 ? ~cell : cell] += ticks;
    if (cell >= 0) tally_.heat.exposed_ticks[cell] += ticks;
  }
  tally_.grouped.add({stays_.data(), stay_count_}, last_tick, group(), report.persona,
                     tally_.heat.tick_rate);
}

Result Recorder::finish(const Episode& episode) {
  PERIL_ASSERT(episode.over());
  const World& world = episode.world();
  const Outcome outcome = world.state().outcome;
  const BotReport& report = episode.bot_report();
  Measures& measures = result_.measures;
  PERIL_ASSERT(measures[Measure::deaths] == world.state().player.deaths);
  result_.persona = report.persona;
  result_.ticks_imagined = report.ticks_imagined;
  result_.steps_done = static_cast<int>(world.state().goal.steps_done);
  for (Kill& kill : kills_) kill.persona = report.persona;
  measures[Measure::ticks] = world.tick();
  measures[Measure::caught] = measures[Measure::deaths] > 0 ? 1 : 0;
  measures[Measure::won] = outcome == Outcome::win ? 1 : 0;
  measures[Measure::lost] = outcome == Outcome::loss ? 1 : 0;
  measures[Measure::timed_out] = outcome == Outcome::timeout ? 1 : 0;
  measures[Measure::win_ticks] = outcome == Outcome::win ? world.tick() : 0;
  count_bot_fault(world, Fault::stuck, report.stuck);
  if (outcome != Outcome::win) count_bot_fault(world, Fault::stranded, report.stranded);
  visit_new_stays(world.tick());
  if (tries_) tries_->finish();
  count_stays(world.tick(), report);
  tally_.moments.add(measures, result_.steps_done);
  if (!tally_.personas.empty()) tally_.personas[report.persona].add(measures, result_.steps_done);
  for (const Slot slot : world.order()) {
    const Actor& actor = world.actor(slot);
    add_to_digest(world, actor.key, actor.position().x, actor.position().y, actor.facing,
                  actor.health);
  }
  tally_.digest += hash_combine(digest_, result_.episode, outcome);
  return result_;
}

}  // namespace peril
