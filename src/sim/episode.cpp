#include "sim/episode.h"

#include <algorithm>

#include "heat/trail.h"

namespace peril {
namespace {

// Sets the draw of the player's start apart from the bot's own stream.
constexpr int kStartStream = 1;

int capacity_of(const Scenario& scenario) { return static_cast<int>(scenario.enemies.size()) + 1; }

std::size_t largest_memory(const Scenario& scenario) {
  std::size_t size = 0;
  for (const Breed& breed : scenario.breeds)
    size = std::max(size, breed.program->chart().memory.size());
  return size;
}

}  // namespace

Episode::Episode(const Scenario& scenario, Watcher* watcher)
    : scenario_(&scenario),
      frame_(scenario.stage.grid.frame()),
      world_(scenario.stage, capacity_of(scenario)),
      combat_(world_, capacity_of(scenario)),
      machine_(world_, scenario.lure, capacity_of(scenario), largest_memory(scenario)),
      bot_(make_bot(scenario.player.bot)),
      tally_{Heat(scenario.stage.grid, scenario.stage.tick_rate)} {
  combat_.watch(watcher);
  machine_.watch(watcher);
  kills_.reserve(capacity_of(scenario));
}

void Episode::start(std::uint64_t seed, std::int64_t number) {
  const Player& player = scenario_->player;
  const std::uint64_t key = hashed(seed, number);
  const std::uint64_t player_key = hashed(key, scenario_->stage.words.hash(player.name));
  number_ = number;
  measures_ = {};
  outcome_ = Outcome::playing;
  start_random_ = Random(hashed(player_key, kStartStream));
  bot_->start(Random(player_key));
  kills_.clear();
  world_.clear();
  world_.add(player.build, player.name, draw_start());
  for (const Enemy& enemy : scenario_->enemies) {
    const Breed& breed = scenario_->breeds[enemy.breed];
    machine_.start(world_.add(breed.build, enemy.name, enemy.start), *breed.program, key);
  }
}

Vec Episode::draw_start() {
  const std::vector<Vec>& starts = scenario_->player.starts;
  return starts[start_random_.below(static_cast<std::int32_t>(starts.size()))];
}

void Episode::step() {
  world_.next_tick();
  combat_.clear();
  kills_.clear();

  const Actor& player = world_.player();
  move_player(world_, scenario_->player.abilities, bot_->decide(player));
  const int cell = frame_.nearest_index(player.position());
  ++tally_.heat.player_ticks[cell];
  if (world_.tick() > player.safe_until) ++tally_.heat.exposed_ticks[cell];

  play_enemies();
  if (combat_.has_attacks()) land_hits();

  if (!player.alive()) {
    finish(Outcome::loss);
  } else if (world_.tick() == scenario_->duration) {
    finish(Outcome::timeout);
  }
}

// Nothing moves an enemy after its own turn, so its time and its touch are taken in the same pass.
void Episode::play_enemies() {
  const Tick tick = world_.tick();
  for (const Slot slot : world_.order().subspan(1)) {
    Actor& enemy = world_.actor(slot);
    if (tick <= enemy.calm_end) [[likely]] {
      enemy.body.shift(enemy.coast_step);
    } else {
      give_turn(enemy);
    }
  }
}

void Episode::give_turn(Actor& enemy) {
  const Tick tick = world_.tick();
  if (tick <= enemy.coast_end) {
    enemy.body.shift(enemy.coast_step);
  } else {
    count_coast(enemy, tick - 1);
    machine_.think(enemy);
    ++tally_.heat.enemy_ticks[frame_.nearest_index(enemy.position())];
    enemy.counted_until = tick;
  }
  const Tick safe_ticks = ticks_out_of_touch(enemy);
  if (safe_ticks < 0 && enemy.harmful) combat_.touch(enemy);
  enemy.calm_end = std::min(enemy.coast_end, tick + safe_ticks);
}

// For how many more ticks a coasting enemy cannot overlap the player. Below 0 if it does now.
Tick Episode::ticks_out_of_touch(const Actor& enemy) const {
  const Body& player = world_.player().body;
  const Vec apart = enemy.position() - player.position();
  const Vec reach = enemy.body.half() + player.half();
  const Fixed gap = std::max(std::abs(apart.x) - reach.x, std::abs(apart.y) - reach.y);
  if (gap < 0) return -1;
  const Fixed closing = std::abs(enemy.coast_step.x + enemy.coast_step.y) +
                        scenario_->player.abilities.top_speed() + 1;
  return gap / closing;
}

// The ticks of a coast are counted all at once, when it ends.
void Episode::count_coast(Actor& enemy, Tick until) {
  if (enemy.counted_until >= until) return;
  count_trail(tally_.heat.enemy_ticks, frame_, enemy.position(), enemy.coast_step,
              until - enemy.counted_until);
  enemy.counted_until = until;
}

void Episode::land_hits() {
  Actor& player = world_.player();
  const int health = player.health;
  combat_.land();
  tally_.heat.player_damage[frame_.nearest_index(player.position())] += health - player.health;
  for (const Hit& hit : combat_.deaths()) log_death(hit);
  if (player.alive() || ++measures_[Measure::deaths] == scenario_->player.lives) return;
  player.start = draw_start();
  player.body.place(player.start);
  for (const Slot slot : world_.order()) world_.actor(slot).calm_end = 0;
  player.health = player.build->health;
}

void Episode::log_death(const Hit& hit) {
  kills_.push_back({number_, world_.tick(), static_cast<int>(measures_[Measure::deaths]) + 1, hit});
  Heat& heat = tally_.heat;
  ++(hit.on_player ? heat.player_deaths : heat.enemy_deaths)[frame_.nearest_index(hit.position)];
  if (hit.on_player && hit.by) ++heat.killer_positions[frame_.nearest_index(hit.by->position)];
}

void Episode::finish(Outcome outcome) {
  outcome_ = outcome;
  measures_[Measure::ticks] = world_.tick();
  measures_[Measure::caught] = measures_[Measure::deaths] > 0 ? 1 : 0;
  measures_[Measure::won] = outcome == Outcome::win ? 1 : 0;
  measures_[Measure::lost] = outcome == Outcome::loss ? 1 : 0;
  measures_[Measure::timed_out] = outcome == Outcome::timeout ? 1 : 0;
  tally_.moments.add(measures_);
  for (const Slot slot : world_.order()) {
    Actor& actor = world_.actor(slot);
    if (slot != kPlayer) count_coast(actor, world_.tick());
    world_.record(actor.key, actor.position().x, actor.position().y, actor.facing, actor.health);
  }
  tally_.digest += hashed(world_.digest(), number_, outcome);
}

}  // namespace peril
