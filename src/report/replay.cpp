#include "report/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "report/hit_caption.h"
#include "report/replay_states.h"
#include "report/track.h"
#include "sim/episode.h"
#include "sim/sighting_filter.h"

namespace peril {
namespace {

constexpr int kLongestSeconds = 180;
constexpr int kShortestSeconds = 8;
constexpr std::int64_t kMaxActorTicks = 2'000'000;
constexpr int kTolerancesPerCell = 16;
constexpr std::size_t kMaxEvents = 120;
constexpr std::size_t kMaxTimedHazards = 200;
// Strikes may take one part in this many of a replay's bytes.
constexpr std::size_t kStrikesPart = 5;

Value box_data(const Box& box) {
  return Value::list({to_pixels(box.low.x), to_pixels(box.low.y), to_pixels(box.high.x - box.low.x),
                      to_pixels(box.high.y - box.low.y)});
}

// A hit names only the hazard's entry, so this takes that entry's box that is nearest to the
// victim.
Box hazard_box(const World& world, const Hit& hit) {
  std::vector<Box> boxes;
  for (const Prop& prop : world.def().props) {
    if (prop.type != Prop::Type::hazard || prop.entry != hit.hazard ||
        !prop.is_on(world.level_tick()))
      continue;
    for (const Box& box : prop.boxes)
      boxes.push_back(box.moved(prop.path.offset_at(world.level_tick())));
  }
  const GridLayout& layout = world.grid().layout();
  const Box near = world.player().body.box().grown(layout.cell_size());
  for (int y = layout.rows.nearest_cell(near.low.y);
       hit.hazard == kNoString && y <= layout.rows.nearest_cell(near.high.y); ++y) {
    for (int x = layout.columns.nearest_cell(near.low.x);
         x <= layout.columns.nearest_cell(near.high.x); ++x) {
      if (world.grid().is({x, y}, kHazard)) boxes.push_back(layout.box({x, y}));
    }
  }
  if (boxes.empty()) return world.player().body.box();
  return std::ranges::min(boxes, {}, [&](const Box& box) {
    return squared_length(box.nearest_to(hit.position) - hit.position);
  });
}

const char* ending_text(Outcome outcome) {
  if (outcome == Outcome::win) return "The player wins.";
  return outcome == Outcome::loss ? "That was the player's last life." : "Time runs out.";
}

// Plays a stretch of one episode, and keeps what the page needs to show it.
class ReplayRecorder final : public Events {
 public:
  ReplayRecorder(const Scenario& scenario, Tick from, Tick to, std::size_t most_bytes)
      : scenario_(&scenario), from_(from), to_(to), most_bytes_(most_bytes), states_(scenario) {}

  void play(std::uint64_t seed, std::int64_t number) {
    Episode episode(*scenario_, *this);
    episode_ = &episode;
    world_ = &episode.world();
    episode.start(seed, number);
    for (record(); !episode.over() && world_->tick() < to_; record()) episode.step();
    to_ = world_->tick();
    if (episode.over()) {
      add_event(episode.bot_report().stuck ? "The bot is stuck, and gives up."
                                           : ending_text(episode.state().world.outcome));
    }
    episode_ = nullptr;
    world_ = nullptr;
  }

  std::size_t bytes() const {
    std::size_t sum = strikes_.size();
    for (const Track& track : tracks_) sum += track.bytes();
    return sum;
  }

  Value data(Tick focus) {
    std::stable_sort(tracks_.begin() + 1, tracks_.end(),
                     [](const Track& a, const Track& b) { return a.nearest() < b.nearest(); });
    Value tracks = Value::list();
    std::size_t spent = strikes_.size();
    for (Track& track : tracks_) {
      spent += track.bytes();
      if (spent > most_bytes_ && !tracks.items().empty()) break;
      tracks.items().push_back(track.finish());
    }
    const auto distance = [&](const Value& event) {
      return std::abs(event["tick"].integer() - focus);
    };
    while (events_.size() > kMaxEvents)
      distance(events_.front()) > distance(events_.back()) ? events_.pop_front()
                                                           : events_.pop_back();
    return Value::object({{"from", from_},
                          {"to", to_},
                          {"focus", focus},
                          {"tickRate", scenario_->world_def.tick_rate},
                          {"omitted", tracks_.size() - tracks.items().size()},
                          {"states", states_.data()},
                          {"tracks", tracks},
                          {"strikes", strikes_.value()},
                          {"resets", Value::list(resets_)},
                          {"events", Value::list(std::vector(events_.begin(), events_.end()))}});
  }

 private:
  void on_hit(const World& world, const Actor& victim, const Hit& hit) override {
    if (hit.on_player) {
      // By the end of a fatal tick the player has respawned and the level may have been reset, so
      // that tick is recorded now.
      if (!victim.alive()) record();
      add_hit(hit);
      if (!victim.alive()) {
        flight_ = {.began = world.tick() + 1};
        sightings_.clear();
      } else if (world.def_of(victim).knockback.exists()) {
        flight_.knocked_back_by = attacker_of(*scenario_, hit);
        knocked_back_at_ = world.tick();
      }
    } else if (!victim.alive()) {
      const std::string name = scenario_->text(hit.victim);
      const bool is_by_player = hit.by && hit.by->key == world.player().key;
      add_event(is_fall(world, hit)
                    ? fmt::format("\"{}\" falls out of the level.", name)
                    : fmt::format("\"{}\" is killed by {}.", name,
                                  is_by_player ? "the player" : attacker_of(*scenario_, hit)));
    }
  }

  void on_seen(const World& world, const Actor& viewer) override {
    if (sightings_.is_new(viewer, world.tick()))
      add_event(fmt::format("\"{}\" spots the player.", scenario_->text(viewer.id)));
  }

  void on_prop(const World& /*world*/, const Prop& prop) override {
    const std::string& entry = scenario_->text(prop.entry);
    add_event(prop.type == Prop::Type::door ? fmt::format("\"{}\" opens.", entry)
                                            : fmt::format("The player reaches \"{}\".", entry))
        .set("thing", scenario_->text(prop.name));
  }

  void add_hit(const Hit& hit) {
    const Vec at = hit.position;
    Value data = Value::object({{"isFatal", !world_->player().alive()},
                                {"at", Value::list({to_pixels(at.x), to_pixels(at.y)})}});
    if (is_fall(*world_, hit)) {
      data.set("fellFrom", flight_.began);
    } else if (hit.by) {
      data.set("by", scenario_->text(hit.by->id));
      data.set("box", box_data({hit.by->position, hit.by->position}));
      if (const auto track = track_numbers_.find(hit.by->key); track != track_numbers_.end())
        tracks_[track->second].pin();
    } else if (hit.cause == world_->def().causes.hazard) {
      data.set("box", box_data(hazard_box(*world_, hit)));
    }
    add_event(caption_of(*scenario_, *world_, hit, flight_)).set("hit", std::move(data));
  }

  // The enemies start new tracks, so that none is seen to glide back to its start.
  void on_reset(const World& world) override {
    std::erase_if(track_numbers_,
                  [&](const auto& entry) { return entry.first != world.player().key; });
    Value kept = Value::list();
    for (int index = 0; index < std::ssize(world.def().props); ++index) {
      if (world.is_done(index) && kept.items().size() < kMaxEvents)
        kept.items().emplace_back(scenario_->text(world.def().props[index].name));
    }
    resets_.push_back(Value::object({{"tick", world.tick()}, {"kept", kept}}));
    if (world.tick() < from_) resets_.erase(resets_.begin(), resets_.end() - 1);
    if (resets_.size() > kMaxEvents) resets_.erase(resets_.begin());
  }

  void record_moving_prop(int index, Vec player) {
    const Prop& prop = world_->def().props[index];
    const Box bounds = bounds_of(prop.boxes);
    const auto [entry, is_new] = track_numbers_.try_emplace(hash_combine(0, index), tracks_.size());
    if (is_new)
      tracks_.emplace_back(scenario_->text(prop.name),
                           prop.type == Prop::Type::platform ? "platform" : "hazard",
                           bounds.high - bounds.centre(), tolerance());
    tracks_[entry->second].add(world_->tick(),
                               bounds.centre() + prop.path.offset_at(world_->level_tick()), player);
  }

  Fixed tolerance() const {
    return scenario_->world_def.grid.layout().cell_size().x / kTolerancesPerCell;
  }

  Value& add_event(const std::string& text) {
    return events_.emplace_back(Value::object({{"tick", world_->tick()}, {"text", text}}));
  }

  const char* role_of(const Actor& actor) const {
    if (actor.slot == kPlayer) return "player";
    if (actor.is_projectile) return "shot";
    return actor.team == world_->player().team ? "ally" : "enemy";
  }

  void record_strike(const Strike& strike) {
    const bool is_swing = strike.shape == Strike::Shape::swing;
    if (strike.shape == Strike::Shape::touch || strike.shape == Strike::Shape::aimed) return;
    const Fixed reach =
        strike.reach + (is_swing ? world_->actor(strike.attacker).body.half().x : 0);
    strikes_.add(world_->tick());
    strikes_.add(static_cast<int>(strike.shape));
    // Angles are in thousandths, as lengths are, so the same conversion serves.
    for (const Fixed number :
         {strike.origin.x, strike.origin.y, strike.facing, reach, strike.spread})
      strikes_.add_position(to_pixels(number));
  }

  void follow_flight() {
    const Actor& player = world_->player();
    // A player who is thrown along the ground has not recovered until the stun is over.
    if (player.has_footing(world_->def_of(player).character) && player.moves.stun == 0 &&
        world_->tick() > knocked_back_at_)
      flight_ = {.began = world_->tick()};
    else if (player.last_move.y < 0)
      flight_.has_risen = true;
    flight_.hit_ceiling = flight_.hit_ceiling || player.hit_ceiling;
  }

  void record_actor(const Actor& actor, Vec player) {
    const Tick now = world_->tick();
    const auto [entry, is_new] = track_numbers_.try_emplace(actor.key, tracks_.size());
    if (is_new)
      tracks_.emplace_back(scenario_->text(actor.id), role_of(actor), actor.body.half(),
                           tolerance());
    ReplayStates::Entry state;
    Tick strikes_at = 0;
    if (actor.slot == kPlayer) {
      state = states_.of_player(std::string(episode_->bot_report().intent.verb_text()));
      strikes_at = world_->state().player.attacks.lands_at;
    } else if (!actor.is_projectile) {
      state = states_.of_enemy(actor.def, actor.state);
      if (state.wind_up > 0)
        strikes_at = episode_->state().charts.instances[actor.slot].entered + state.wind_up;
    }
    tracks_[entry->second].add(now, actor, state.number, strikes_at, player);
  }

  void record() {
    if (std::exchange(recorded_, world_->tick()) == world_->tick()) return;
    follow_flight();
    if (world_->tick() < from_) return;
    const Vec player = world_->player().position();
    for (const Slot slot : world_->order()) record_actor(world_->actor(slot), player);
    for (const int index : world_->def().platforms) record_moving_prop(index, player);
    for (const int index : world_->def().moving_hazards) record_moving_prop(index, player);
    if (strikes_.size() >= most_bytes_ / kStrikesPart) return;
    for (const Strike& strike : world_->state().strikes) record_strike(strike);
  }

  const Scenario* scenario_;
  SightingFilter sightings_{*scenario_};
  const Episode* episode_ = nullptr;
  const World* world_ = nullptr;
  Tick from_;
  Tick to_;
  std::size_t most_bytes_;
  Tick recorded_ = -1;  // The latest tick that record() has seen.
  Flight flight_;
  Tick knocked_back_at_ = -1;
  std::map<std::uint64_t, std::size_t> track_numbers_;
  std::vector<Track> tracks_;
  ReplayStates states_;
  PackedNumbers strikes_;
  std::deque<Value> events_;
  std::vector<Value> resets_;
};

Value timed_hazards_of(const WorldDef& world_def) {
  Value beats = Value::list();
  for (const Prop& prop : world_def.props) {
    if (prop.is_timed_hazard() && beats.items().size() < kMaxTimedHazards)
      beats.items().push_back(Value::object({{"id", world_def.strings.text(prop.name)},
                                             {"on", prop.on},
                                             {"off", prop.off},
                                             {"offset", prop.offset}}));
  }
  return beats;
}

}  // namespace

Value replay_of(const Scenario& scenario, std::uint64_t seed, const Example& example,
                std::size_t most_bytes) {
  const Tick shortest = kShortestSeconds * scenario.world_def.tick_rate;
  auto length = static_cast<Tick>(
      std::clamp<std::int64_t>(kMaxActorTicks / (std::ssize(scenario.enemies) + 1), shortest,
                               std::int64_t{kLongestSeconds} * scenario.world_def.tick_rate));
  for (;; length /= 2) {
    // Most of the replay leads up to the example's tick.
    const Tick from = std::max(0, example.tick - length * 3 / 4);
    ReplayRecorder recorder(scenario, from, from + length, most_bytes);
    recorder.play(seed, example.episode);
    if (recorder.bytes() > most_bytes && length / 2 >= shortest) continue;
    Value data = recorder.data(example.tick);
    data.set("beats", timed_hazards_of(scenario.world_def));
    return data;
  }
}

}  // namespace peril
