#include "bot/seeker.h"

#include <utility>

#include "bot/dodge.h"
#include "bot/errands.h"
#include "bot/hands.h"
#include "nav/sight.h"

namespace peril {
namespace {

using Verb = Intent::Verb;

// After this many times its patience with no headway, it takes any risk.
constexpr int kPatiences = 3;
// If that too gets it nowhere for this long, it is stuck.
constexpr double kStuckSeconds = 10;
// A foe may come within reach, or out of hiding. After this long it is taken not to.
constexpr double kBaffledSeconds = 20;
// A trap is plain to see, so even the rash would wait this long rather than walk into one.
constexpr double kTrapSeconds = 30;
constexpr double kClockSeconds = 2;   // For how long it misjudges the traps in the same way.
constexpr int kStandOffPercent = 70;  // Of its reach, along each axis.

Tick slowest_reaction(const SeekerPlan& plan) {
  return std::ranges::max_element(plan.personas, {}, &Persona::reaction)->reaction;
}

// Plays for the goal. Eyes see, Errands choose where to go, the Pilot follows the route, the Dodger
// leaves it, and Hands make the mistakes.
class Seeker final : public Bot {
 public:
  Seeker(const SeekerPlan& plan, const Abilities& abilities, const Surroundings& surroundings)
      : plan_(&plan),
        course_(plan.course.get()),
        abilities_(&abilities),
        eyes_(surroundings, slowest_reaction(plan)),
        errands_(*course_, eyes_, abilities, plan.duration),
        dodger_(*course_, eyes_),
        hands_(eyes_, abilities) {}

  void start(Random random) override {
    random_ = random;
    report_ = {.persona = draw_persona()};
    persona_ = &plan_->personas[report_.persona];
    eyes_.start(*persona_);
    errands_.start(*persona_, Random(random_.next()));
    hands_.start(*persona_, Random(random_.next()));
    clock_until_ = 0;
    was_slipping_ = was_resting_ = false;
    start_over();
  }

  void start_life(Vec grave) override {
    errands_.note_death(grave);
    start_over();
  }

  const Input& decide(const Actor& self) override {
    const Pose pose{self.body, self.flight};
    const bool has_news = eyes_.look();
    const bool is_slipping = hands_.slips();
    const bool has_recovered = std::exchange(was_slipping_, is_slipping) && !is_slipping;
    if (has_recovered) recover(pose);
    const bool has_new_route = (has_news || errands_.is_due()) && mind_errands(pose);
    const Bearings bearings = take_bearings();
    const bool sets_off = std::exchange(was_resting_, bearings.rest.has_value()) && !bearings.rest;
    if (!is_slipping && (has_news || has_new_route || has_recovered || sets_off ||
                         pilot_.is_adrift(*abilities_, pose)))
      dodge(bearings);

    const Stride stride = hands_.stride(pilot_.next(bearings, pose));
    input_.stride = stride;
    const Sighting* quarry = errands_.quarry();
    input_.aim = hands_.attack(quarry ? quarry->key : 0);
    input_.attack = input_.aim.has_value();
    idle_ = input_.attack || bearings.rests_at(pose.position()) ? 0 : idle_ + 1;
    write_report(is_slipping, stride);
    return input_;
  }

  void take_no_shortcuts() override { dodger_.take_no_shortcuts(); }

 private:
  Tick seconds(double count) const { return ticks_in(count, eyes_.stage().tick_rate); }

  void start_over() {
    errands_.start_over();
    pilot_ = {};
    least_cost_ = kNoWay;
    idle_ = 0;
    in_the_way_ = 0;
  }

  int draw_persona() {
    std::int64_t total = plan_->personas.front().weight;
    for (const Persona& persona : std::span(plan_->personas).subspan(1)) total += persona.weight;
    auto draw = static_cast<std::int64_t>(random_.next() % static_cast<std::uint64_t>(total));
    int index = 0;
    while ((draw -= plan_->personas[index].weight) >= 0) ++index;
    return index;
  }

  // Ground lost to a slip has to be won again, which is not being stuck.
  void recover(const Pose& pose) {
    pilot_.reconsider(pose);
    if (!pose.has_footing(*abilities_)) least_cost_ = kNoWay;
  }

  // Returns whether the route changed.
  bool mind_errands(const Pose& pose) {
    const int node = course_->ways().locate(eyes_.grid(), pose);
    // A trap is no place for second thoughts.
    if (node == kNowhere ||
        (!errands_.is_due() && course_->timed_hazards().any_at(pose.body.box())))
      return false;
    const std::span<const Sighting> foes = eyes_.sightings();
    const auto blocker = std::ranges::find(foes, in_the_way_, &Sighting::key);
    const bool must_fight = idle_ > persona_->patience / 2 && blocker != foes.end();
    const bool changed = errands_.update(node, must_fight ? &*blocker : nullptr);
    if (changed) pilot_.reconsider(pose);

    Compass& compass = errands_.router().compass();
    const Cost cost = compass.has_targets() ? compass.cost_from(node) : 0;
    if (cost == 0 || (cost < least_cost_ && least_cost_ < kNoWay && !changed)) idle_ = 0;
    least_cost_ = changed ? cost : std::min(least_cost_, cost);
    return changed;
  }

  // It throws from no farther than where its usual error of aim would still hit.
  Fixed stand_off(const Attack& attack, const Sighting& foe) const {
    const Fixed gap = attack.reach / 100 * kStandOffPercent;
    const Heading error = heading_of(persona_->aim_error / 2);
    if (!attack.shot || error.y <= 0) return gap;
    const std::int64_t width = foe.half.x + attack.shot->half.x;
    return static_cast<Fixed>(std::clamp<std::int64_t>(width * error.x / error.y, 0, gap));
  }

  Bearings take_bearings() {
    Bearings bearings{course_, &eyes_.grid(), &errands_.router().compass()};
    const Actor& self = eyes_.self();
    const Sighting* quarry = errands_.quarry();
    if (quarry && abilities_->attack &&
        line_is_clear(eyes_.grid(), self.position(), quarry->position)) {
      const Fixed gap =
          stand_off(*abilities_->attack, *quarry) + (hands_.can_attack() ? 0 : persona_->margin);
      bearings.rest = quarry->box_at(eyes_.tick()).grown(self.body.half() + Vec{gap, gap});
    } else if (errands_.is_resting()) {
      bearings.rest = self.body.box();
    }
    return bearings;
  }

  // What is left of a worry after so long with no headway.
  Cost worn(Tick worry, Tick idle) const {
    const Cost span = Cost{kPatiences - 1} * persona_->patience;
    const Cost left = std::clamp<Cost>(Cost{kPatiences} * persona_->patience - idle, 0, span);
    return worry * kCostPerTick * left / span * left / span;
  }

  void dodge(const Bearings& bearings) {
    if (eyes_.tick() >= clock_until_) {
      clock_error_ = random_.between(-persona_->timing_error, persona_->timing_error);
      clock_until_ = eyes_.tick() + seconds(kClockSeconds);
    }
    Nerve nerve{.foe_hit = worn(persona_->caution, idle_),
                .trap_hit = worn(seconds(kTrapSeconds), idle_ - course_->longest_cycle()),
                .margin = persona_->margin,
                .clock_error = clock_error_};
    nerve.exposure = nerve.foe_hit * persona_->wariness / kWhole;
    if (const Sighting* quarry = errands_.quarry(); quarry && abilities_->attack) {
      // It closes in to strike, and keeps its distance until it can strike again.
      nerve.quarry = quarry->key;
      nerve.quarry_margin = hands_.can_attack()
                                ? std::min(nerve.margin, abilities_->attack->reach / 2)
                                : nerve.margin;
    }
    const Sighting* culprit = dodger_.steer(pilot_, bearings, errands_.router(), nerve);
    if (!culprit || culprit->is_shot) return;
    in_the_way_ = culprit->key;
    errands_.avoid(culprit->position);
  }

  void write_report(bool is_slipping, const Stride& stride) {
    const Intent errand = errands_.intent();
    if (errand.verb != Verb::none) report_.intent = errand;
    if (!pilot_.manoeuvre().is_plain())
      report_.intent = {stride.step == Vec{} && !stride.jump ? Verb::wait : Verb::dodge};
    if (is_slipping) report_.intent = {Verb::slip};

    const Vec at = eyes_.self().position();
    const std::optional<Tick> baffled = errands_.baffled_since();
    if (errand.verb == Verb::stranded ||
        (baffled && eyes_.tick() - *baffled > seconds(kBaffledSeconds))) {
      if (!report_.stranded) report_.stranded = {baffled.value_or(eyes_.tick()), at};
    } else if (errand.verb == Verb::fight ||
               (errand.verb != Verb::none && !errands_.is_on_side_trip())) {
      report_.stranded.reset();
    }
    if (idle_ >
        kPatiences * persona_->patience + course_->longest_cycle() + seconds(kStuckSeconds)) {
      if (!report_.stuck) report_.stuck = {eyes_.tick() - idle_, at};
      report_.intent = {Verb::stuck};
      start_over();
    }
    report_.routes_found = errands_.routes_found();
  }

  const SeekerPlan* plan_;
  const Course* course_;
  const Abilities* abilities_;
  Eyes eyes_;
  Errands errands_;
  Pilot pilot_;
  Dodger dodger_;
  Hands hands_;

  const Persona* persona_ = nullptr;
  Random random_;
  Input input_;
  Cost least_cost_ = kNoWay;  // The nearest that it has been to the end of its route.
  Tick idle_ = 0;             // Since it last made headway.
  std::uint64_t in_the_way_ = 0;
  bool was_slipping_ = false;
  bool was_resting_ = false;
  Tick clock_error_ = 0;
  Tick clock_until_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_seeker(const SeekerPlan& plan, const Abilities& abilities,
                                 const Surroundings& surroundings) {
  return std::make_unique<Seeker>(plan, abilities, surroundings);
}

}  // namespace peril
