#include "sim/episode.h"

#include <algorithm>
#include <utility>

#include "heat/trail.h"
#include "sim/lessons.h"
#include "world/things.h"

namespace peril {
namespace {

// Sets the draw of the player's start apart from the bot's own stream.
constexpr int kStartStream = 1;
// And the draw of whether an enemy is cunning from its chart's.
constexpr int kCunningStream = 2;

bool has_terrain_dangers(const Stage& stage) {
  return stage.is_side_view || stage.grid.has(kHazard) ||
         std::ranges::any_of(stage.things, [](const Thing& thing) { return thing.damage > 0; });
}

}  // namespace

Episode::Episode(const Scenario& scenario, Watcher* watcher)
    : scenario_(&scenario),
      frame_(scenario.stage.grid.frame()),
      capacity_(capacity_for(scenario)),
      player_top_speed_(scenario.player.abilities.top_speed()),
      has_terrain_dangers_(has_terrain_dangers(scenario.stage)),
      has_rivals_(scenario.stage.has_rivals),
      has_goal_(!scenario.goal.empty()),
      has_things_(!scenario.stage.things.empty()),
      watcher_(watcher),
      lessons_(scenario.lessons.get()),
      wits_(scenario.enemies.size() + 1),
      tally_(empty_tally(scenario)),
      world_(scenario.stage, capacity_),
      combat_(world_, capacity_),
      machine_({world_, combat_, scenario.breeds, wits_.data()}, capacity_, tally_.census),
      bot_(make_bot(scenario.player.bot, scenario.player.abilities,
                    {&world_, &combat_, &scenario.goal, &goal_, &dread_})),
      stays_(scenario.duration + 1) {
  combat_.watch(watcher);
  machine_.watch(watcher);
  kills_.reserve(capacity_.actors);
}

void Episode::start(std::uint64_t seed, std::int64_t number) {
  const Stage& stage = scenario_->stage;
  const std::uint64_t key = hashed(seed, number);
  const std::uint64_t player_key = hashed(key, stage.words.hash(stage.player));
  number_ = number;
  measures_ = {};
  goal_ = {};
  attack_ready_ = born_at_ = first_death_ = 0;
  stay_count_ = 0;
  last_stay_ = frame_.size();
  outcome_ = Outcome::playing;
  start_random_ = Random(hashed(player_key, kStartStream));
  kills_.clear();
  world_.clear();
  machine_.start_episode(key, number);
  world_.add(scenario_->player.build, stage.player, draw_start());
  set_up_things(world_);
  dread_ = lessons_ && lessons_->dread ? *lessons_->dread : std::span<const Share>();
  bot_->start(Random(player_key));
  for (const Enemy& enemy : scenario_->enemies) add_enemy(enemy, key);
  for (Slot slot = 1; slot <= std::ssize(scenario_->enemies); ++slot)
    machine_.start(world_.actor(slot));
  combat_.clear();  // No hit lands in tick 0.
  let_go_of_leavers();
}

// One draw decides at any cunning, so a higher one only adds to the episodes in which it learns.
void Episode::add_enemy(const Enemy& enemy, std::uint64_t key) {
  const Build& build = scenario_->breeds[enemy.breed].build;
  Wits& wits = wits_[world_.order().size()];
  wits.lore = nullptr;
  const std::uint64_t name = scenario_->stage.words.hash(enemy.name);
  if (!lessons_ || !Random(hashed(key, name, kCunningStream)).chance(build.cunning)) {
    world_.add(build, enemy.name, enemy.start);
    return;
  }
  wits = {lessons_->lore.get(), &lessons_->orders[enemy.number]};
  const std::optional<Post>& post = wits.orders->post;
  const bool starts_there = post && build.posting == Posting::start;
  Actor& actor = world_.add(build, enemy.name, starts_there ? post->place : enemy.start);
  if (!post) return;
  actor.start = post->place;
  wits.has_post = true;
  wits.is_on_its_way = !starts_there;
  wits.facing = post->facing;
  wits.route = post->route;
}

Vec Episode::draw_start() {
  const std::vector<Vec>& starts = scenario_->player.starts;
  return starts[start_random_.below(static_cast<std::int32_t>(starts.size()))];
}

void Episode::step() {
  world_.next_tick();
  kills_.clear();
  play_player();
  play_enemies();
  const bool player_died = (combat_.has_attacks() || has_terrain_dangers_) && land_hits();
  if (world_.has_leavers()) [[unlikely]]
    let_go_of_leavers();

  if (player_died && !world_.player().alive()) {
    finish(Outcome::loss);
  } else if (has_goal_ && !player_died && goal_.advance(scenario_->goal, world_)) {
    finish(Outcome::win);
  } else if (world_.tick() == scenario_->duration) {
    finish(Outcome::timeout);
  }
}

[[gnu::always_inline]] inline void Episode::play_player() {
  const Abilities& abilities = scenario_->player.abilities;
  const Tick tick = world_.tick();
  Actor& player = world_.player();
  const Input& input = bot_->decide(player);
  const Vec from = player.position();
  move_player(world_, abilities, input);
  player.velocity = player.position() - from;
  if (has_things_) use_things(world_, watcher_);
  if (input.attack && abilities.attack && tick >= attack_ready_ &&
      attack_foe(world_, combat_, *abilities.attack, input.aim)) {
    attack_ready_ = tick + abilities.attack->cooldown;
  }
  const int cell = frame_.nearest_index(player.position());
  // Written in every tick and kept only where it is new, which costs less than a branch.
  const int stay = tick > player.safe_until ? cell : ~cell;
  stays_[stay_count_] = {stay, tick};
  stay_count_ += std::exchange(last_stay_, stay) != stay ? 1 : 0;
}

// Nothing moves an enemy after its own turn, so its time and its touch are taken in the same pass.
inline void Episode::play_enemies() {
  const Tick tick = world_.tick();
  // Neither table ever moves, though a turn may add to the order.
  Actor* actors = &world_.player();
  const Slot* end = world_.order().data() + world_.order().size();
  for (const Slot* slot = world_.order().data() + 1; slot != end; ++slot) {
    Actor& enemy = actors[*slot];
    if (tick <= enemy.calm_end) [[likely]] {
      enemy.body.shift(enemy.coast_step);
    } else {
      give_turn(enemy);
      end = world_.order().data() + world_.order().size();
    }
  }
}

void Episode::give_turn(Actor& enemy) {
  const Tick tick = world_.tick();
  if (tick <= enemy.coast_end) {
    enemy.body.shift(enemy.coast_step);
    enemy.velocity = enemy.coast_step;
  } else {
    decide(enemy);
  }
  const Tick safe_ticks = has_rivals_ || enemy.build->is_projectile || enemy.root == kPlayer
                              ? -1
                              : ticks_out_of_touch(enemy);
  if (safe_ticks < 0 && enemy.harmful && enemy.present) combat_.touch(enemy);
  enemy.calm_end = std::min(enemy.coast_end, tick + safe_ticks);
}

inline void Episode::decide(Actor& enemy) {
  const Tick tick = world_.tick();
  count_coast(enemy, tick - 1);
  const Vec from = enemy.position();
  machine_.think(enemy);
  if (enemy.build->falls)
    fall(world_.grid_for(*enemy.build), world_.stage().gravity, enemy.body, enemy.flight);
  enemy.velocity = enemy.position() - from;
  if (enemy.is_fighter()) ++tally_.heat.enemy_ticks[frame_.nearest_index(enemy.position())];
  enemy.counted_until = tick;
}

// For how many more ticks a coasting enemy cannot overlap the player. Below 0 if it does now.
inline Tick Episode::ticks_out_of_touch(const Actor& enemy) const {
  const Body& player = world_.player().body;
  const Vec apart = enemy.position() - player.position();
  const Vec reach = enemy.body.half() + player.half();
  const Fixed gap = std::max(std::abs(apart.x) - reach.x, std::abs(apart.y) - reach.y);
  if (gap < 0) return -1;
  return std::min(limits::kTicks, gap / (std::abs(enemy.coast_step.x + enemy.coast_step.y) +
                                         player_top_speed_ + 1));
}

// The ticks of a coast are counted all at once, when it ends.
inline void Episode::count_coast(Actor& enemy, Tick until) {
  if (enemy.counted_until >= until) return;
  count_trail(tally_.heat.enemy_ticks, frame_, enemy.position(), enemy.coast_step,
              until - enemy.counted_until);
  enemy.counted_until = until;
}

// Returns whether the player died.
bool Episode::land_hits() {
  Actor& player = world_.player();
  const int health = player.health;
  combat_.land();
  if (has_terrain_dangers_) {
    for (const Slot slot : world_.order()) combat_.endanger(world_.actor(slot));
  }
  tally_.heat.player_damage[frame_.nearest_index(player.position())] += health - player.health;
  measures_[Measure::damage] += health - player.health;
  for (const Hit& hit : combat_.wounds()) {
    tally_.harm.by_source[hit.by ? hit.by->id.name : hit.hazard] += hit.damage;
    tally_.harm.by_cause[hit.cause] += hit.damage;
  }
  for (const auto& [slot, hit] : combat_.deaths()) {
    log_death(hit);
    if (world_.actor(slot).team != player.team) ++measures_[Measure::kills];
    if (slot != kPlayer) bury(world_.actor(slot));
  }
  combat_.clear();
  if (player.alive()) return false;
  const Tick age = world_.tick() - std::exchange(born_at_, world_.tick());
  if (age <= kSpawnSeconds * scenario_->stage.tick_rate) ++measures_[Measure::spawn_deaths];
  if (first_death_ == 0) first_death_ = world_.tick();
  if (++measures_[Measure::deaths] < scenario_->player.lives) respawn_player();
  return true;
}

void Episode::log_death(const Hit& hit) {
  kills_.push_back({number_, world_.tick(), static_cast<int>(measures_[Measure::deaths]) + 1, hit,
                    bot_->report().persona});
  Heat& heat = tally_.heat;
  ++(hit.on_player ? heat.player_deaths : heat.enemy_deaths)[frame_.nearest_index(hit.position)];
  if (hit.on_player && hit.by) ++heat.killer_positions[frame_.nearest_index(hit.by->position)];
}

// A chart with `on_death` enters that state in its next turn. Any other leaves now.
void Episode::bury(Actor& enemy) {
  count_coast(enemy, world_.tick());
  enemy.coast_end = enemy.calm_end = 0;
  enemy.harmful = false;
  if (!scenario_->breeds[enemy.build->breed].program->chart().on_death) world_.remove(enemy);
}

void Episode::respawn_player() {
  Actor& player = world_.player();
  const Vec grave = player.position();
  player.start = world_.checkpoint ? world_.checkpoint->position : draw_start();
  player.body.place(player.start);
  player.flight = {0, player.build->falls && stands(world_.grid(), player.body.box())};
  player.headway = Headway::moving;
  player.health = player.build->health;
  for (const Slot slot : world_.order()) world_.actor(slot).calm_end = 0;
  bot_->start_life(grave);
}

void Episode::let_go_of_leavers() {
  for (const Slot slot : world_.order()) {
    if (!world_.actor(slot).present) machine_.retire(world_.actor(slot));
  }
  world_.sweep();
}

void Episode::note_plight(Fault fault, const std::optional<BotReport::Plight>& plight) {
  if (!plight) return;
  measures_[fault == Fault::stuck ? Measure::stuck : Measure::stranded] = 1;
  tally_.census.troubles[kPlayer][static_cast<std::size_t>(fault)].merge(
      {1, number_, plight->since, world_.player().id, kNoWord, plight->position});
}

Result Episode::result() const {
  return {number_, measures_, bot_->report().persona, static_cast<int>(goal_.done()), first_death_};
}

void Episode::count_stays() {
  stays_[stay_count_].first = world_.tick() + 1;
  for (std::size_t i = 0; i < stay_count_; ++i) {
    const auto [cell, first] = stays_[i];
    const Tick ticks = stays_[i + 1].first - first;
    tally_.heat.player_ticks[cell < 0 ? ~cell : cell] += ticks;
    if (cell >= 0) tally_.heat.exposed_ticks[cell] += ticks;
  }
}

void Episode::finish(Outcome outcome) {
  count_stays();
  outcome_ = outcome;
  measures_[Measure::ticks] = world_.tick();
  measures_[Measure::caught] = measures_[Measure::deaths] > 0 ? 1 : 0;
  measures_[Measure::won] = outcome == Outcome::win ? 1 : 0;
  measures_[Measure::lost] = outcome == Outcome::loss ? 1 : 0;
  measures_[Measure::timed_out] = outcome == Outcome::timeout ? 1 : 0;
  measures_[Measure::win_ticks] = outcome == Outcome::win ? world_.tick() : 0;
  const BotReport& report = bot_->report();
  note_plight(Fault::stuck, report.stuck);
  if (outcome != Outcome::win) note_plight(Fault::stranded, report.stranded);
  tally_.moments.add(measures_, goal_.done());
  if (!tally_.personas.empty()) tally_.personas[report.persona].add(measures_, goal_.done());
  for (const Slot slot : world_.order()) {
    Actor& actor = world_.actor(slot);
    if (slot != kPlayer) {
      count_coast(actor, world_.tick());
      machine_.retire(actor);
    }
    world_.record(actor.key, actor.position().x, actor.position().y, actor.facing, actor.health);
  }
  tally_.digest += hashed(world_.digest(), number_, outcome);
}

}  // namespace peril
