#include "io/trace/recorder.h"

#include <utility>

#include "io/run/kill_log.h"

namespace peril {
namespace {

const char* name_of(Outcome outcome) {
  if (outcome == Outcome::win) return "win";
  return outcome == Outcome::loss ? "loss" : "timeout";
}

}  // namespace

void Recorder::on_state(const Actor& actor, const State& state) {
  events_.push_back(Value::object(
      {{"event", "state"}, {"actor", scenario_->text(actor.id)}, {"state", state.name}}));
}

void Recorder::on_hit(const Hit& hit) {
  events_.push_back(Value::object({
      {"event", "hit"},
      {"victim", scenario_->text(hit.victim)},
      {"attacker", hit.by ? scenario_->text(hit.by->id) : Value()},
      {"cause", scenario_->text(hit.cause)},
      {"damage", hit.damage},
  }));
}

Value Recorder::take_events(const Episode& episode) {
  for (const Kill& kill : episode.kills()) {
    Value event = kill_columns(kill, *scenario_);
    event.members().insert(event.members().begin(), {"event", "kill"});
    events_.push_back(std::move(event));
  }
  if (episode.over())
    events_.push_back(Value::object({{"event", "end"}, {"outcome", name_of(episode.outcome())}}));
  return Value::list(std::exchange(events_, {}));
}

Value Recorder::actors(const World& world) const {
  Value list = Value::list();
  for (const Slot slot : world.order()) {
    const Actor& actor = world.actor(slot);
    list.items().push_back(Value::object({
        {"id", scenario_->text(actor.id)},
        {"brain", scenario_->text(actor.build->brain)},
        {"state", scenario_->text(actor.state)},
        {"x", to_pixels(actor.position().x)},
        {"y", to_pixels(actor.position().y)},
        {"facing", static_cast<double>(actor.facing) / kDegree},
        {"health", actor.health},
    }));
  }
  return list;
}

}  // namespace peril
