#include <utility>

#include "bot/bot.h"
#include "bot/hands.h"
#include "bot/local_planner.h"
#include "bot/objective_selector.h"
#include "bot/progress_monitor.h"
#include "bot/risk_attitude.h"
#include "collision/sight.h"

namespace peril {
namespace {

using Verb = Intent::Verb;

// It is stuck if even taking any risk gets it nowhere for this long.
constexpr double kStuckSeconds = 10;
// A foe may come within reach, or out of hiding. After this long it is taken not to.
constexpr double kBaffledSeconds = 20;
// It fights from this share of its reach, along each axis.
constexpr int kStandOffPercent = 60;
// It needs this share of its press gap between a landing and its next move.
constexpr double kFollowThroughShare = 0.4;

double slowest_reaction(const SeekerPlan& plan) {
  double slowest = 0;
  for (const Persona& persona : plan.personas) slowest = std::max(slowest, persona.limits.reaction);
  return slowest * kMaxVarietyFactor;
}

// One player of that kind. Its errors are all greater or less together.
HumanLimits draw_limits(const Persona& persona, Random& random) {
  const double root = 1 + share_of(persona.variety) * random.normal() / 2;
  return persona.limits.with_errors_times(
      std::clamp(root * std::abs(root), 1 / kMaxVarietyFactor, kMaxVarietyFactor));
}

// Plays for the goal. Perception sees, the ObjectiveSelector chooses where to go, the LocalPlanner
// chooses the next move, and the Hands make it, with their errors.
class Seeker final : public Bot {
 public:
  Seeker(const SeekerPlan& plan, const Abilities& abilities, const Surroundings& surroundings)
      : plan_(&plan),
        nav_data_(plan.nav_data.get()),
        abilities_(&abilities),
        perception_(surroundings, plan.appearances, slowest_reaction(plan)),
        objectives_(*nav_data_, perception_, abilities, plan.duration),
        planner_(*nav_data_, perception_, abilities),
        hands_(perception_, abilities),
        attitude_(perception_, abilities, nav_data_->longest_cycle()) {}

  void start(Random random) override {
    random_ = random;
    report_ = {.persona = draw_persona()};
    persona_ = &plan_->personas[report_.persona];
    limits_ = draw_limits(*persona_, random_);
    runs_ = abilities_->run.speed > 0 && random_.chance(persona_->haste);
    hand_ = random_.below(2) * 2 - 1;
    perception_.start(*persona_, limits_, random_.next());
    objectives_.start(*persona_, Random(random_.next()));
    hands_.start(limits_, Random(random_.next()));
    begin_life();
  }

  void start_life(Vec death) override {
    objectives_.note_death(death);
    begin_life();
  }

  const Input& decide(const Actor& self) override {
    const bool has_news = perception_.look();
    const bool is_slipping = hands_.is_slipping();
    if (has_news && !std::ranges::all_of(perception_.attended(), &Sighting::is_as_expected))
      is_surprised_ = true;
    // A leap of several legs is watched all the way.
    if (has_news && follower_.is_leap() && !follower_.plan().link.later.empty())
      is_surprised_ = true;
    if (self.moves.stun > 0) {
      input_ = {};
      follower_ = {};
      is_plan_stale_ = true;
    } else if (is_slipping) {
      input_.move.jump = input_.move.jump && holds_jump(self);
      input_.attack = 0;
      report_.intent = {Verb::slip};
    } else {
      play(self, has_news);
    }
    return input_;
  }

  bool sees_enemies() const override { return true; }

 private:
  Tick seconds(double count) const { return perception_.ticks_in(count); }

  int draw_persona() {
    std::int64_t total = plan_->personas.front().weight;
    for (const Persona& persona : std::span(plan_->personas).subspan(1)) total += persona.weight;
    auto draw = static_cast<std::int64_t>(random_.next() % static_cast<std::uint64_t>(total));
    int index = 0;
    while ((draw -= plan_->personas[index].weight) >= 0) ++index;
    return index;
  }

  void begin_life() {
    attitude_.start_life(*persona_, limits_, plan_->lives - perception_.own_state().deaths,
                         Random(random_.next()));
    hands_.set_carelessness(attitude_.carelessness());
    objectives_.start_life(attitude_.leap_risk(), attitude_.cheapness());
    input_ = {};
    follower_ = {};
    progress_ = {};
    is_plan_stale_ = true;
    was_resting_ = is_thrown_ = is_surprised_ = false;
    next_change_ = 0;
    in_the_way_ = 0;
  }

  void play(const Actor& self, bool has_news) {
    if ((has_news || objectives_.is_due()) && update_objective(self)) {
      follower_.forget_route();
      is_plan_stale_ = is_plan_stale_ || !follower_.plan().is_dodge();
    }
    // A bounce that no leg of its leap waits for puts an end to that leap.
    if (self.skips_gravity && follower_.plan().link.later.empty()) is_thrown_ = true;
    const PlanContext context = plan_context();
    if (std::exchange(was_resting_, context.rest.has_value()) && !context.rest)
      is_plan_stale_ = true;
    if (must_think(context, has_news)) think(context);

    const bool had_taken_off = follower_.has_taken_off();
    input_.move = follower_.next(context, self);
    if (!had_taken_off && follower_.has_taken_off()) {
      next_change_ = perception_.tick() + seconds(limits_.reaction);
      is_surprised_ = true;
    }
    const Vec direction{input_.move.step.x, abilities_->falls ? 0 : input_.move.step.y};
    input_.facing = direction == Vec{} ? std::nullopt : std::optional(Facing::of(direction));
    const Sighting* quarry = objectives_.quarry();
    if (!abilities_->attacks.empty()) hands_.attack(quarry ? quarry->key : 0, input_);
    const bool has_struck = perception_.own_state().attacks.busy_until + 1 == perception_.tick();
    progress_.count_tick(has_struck || context.rests_at(self.position()));
    write_report();
  }

  bool must_think(const PlanContext& context, bool has_news) const {
    const Actor& self = perception_.self();
    if (follower_.is_done(context)) return true;
    if (is_thrown_) return perception_.tick() >= next_change_;
    if (follower_.has_landed()) return false;
    if (follower_.has_taken_off())
      return is_surprised_ && perception_.tick() >= next_change_ && !self.has_footing(*abilities_);
    if (follower_.is_committed(context, self)) return false;
    return is_plan_stale_ || (has_news && perception_.tick() >= next_change_ &&
                              (is_surprised_ || !follower_.is_leap()));
  }

  // Returns whether the route changed.
  bool update_objective(const CharacterState& state) {
    const int node = nav_data_->graph().locate(perception_.grid(), state, perception_.level_tick());
    // It does not replan while it stands on a timed hazard.
    if (node == kNowhere ||
        (!objectives_.is_due() && nav_data_->timed_hazards().any_at(state.body.box())))
      return false;
    const std::span<const Sighting> foes = perception_.sightings();
    const auto blocker = std::ranges::find(foes, in_the_way_, &Sighting::key);
    const bool must_fight = progress_.idle() > persona_->patience / 2 && blocker != foes.end();
    const bool changed = objectives_.update(node, must_fight ? &*blocker : nullptr);

    PathSearch& search = objectives_.router().search();
    progress_.note_cost(search.has_targets() ? search.cost_from(node) : 0, changed);
    return changed;
  }

  // It throws from no farther than where its usual error of aim would still hit.
  Fixed stand_off(const Attack& attack, const Sighting& foe) const {
    const Fixed gap = attack.reach / 100 * kStandOffPercent;
    const Heading error = heading_of(limits_.aim_error / 2);
    if (!attack.shot || attack.aims_itself || error.y <= 0) return gap;
    const std::int64_t width = foe.half.x + attack.shot->half.x;
    return static_cast<Fixed>(std::clamp<std::int64_t>(width * error.x / error.y, 0, gap));
  }

  // It sneaks where a foe that has not noticed it would hear it walk.
  bool should_sneak() const {
    const Noise& noise = perception_.def().player_rules.noise;
    if (abilities_->sneak.speed == 0 || noise.sneak >= noise.walk) return false;
    const Fixed heard =
        scaled(noise.walk + 2 * persona_->margin, std::min(kWhole, 2 * persona_->wariness));
    const std::span<const Sighting> foes = perception_.attended();
    return std::ranges::none_of(foes, &Sighting::pursues) &&
           std::ranges::any_of(foes, [&](const Sighting& foe) {
             return !foe.is_shot &&
                    squared_length(foe.position - perception_.self().position()) < squared(heard);
           });
  }

  PlanContext plan_context() {
    PlanContext context{{&nav_data_->graph(), &objectives_.router().search(), &perception_.grid(),
                         perception_.level_tick()},
                        &nav_data_->timed_hazards()};
    context.follow_through =
        rounded(limits_.press_gap * kFollowThroughShare * perception_.def().tick_rate);
    context.runs = runs_ || objectives_.is_short_of_time();
    context.sneaks = should_sneak();
    const Actor& self = perception_.self();
    const Sighting* quarry = objectives_.quarry();
    const Attack* attack = abilities_->first_attack();
    if (quarry && attack && line_is_clear(perception_.grid(), self.position(), quarry->position)) {
      const Fixed gap = stand_off(*attack, *quarry) + (hands_.can_strike() ? 0 : persona_->margin);
      context.rest = quarry->box_at(perception_.tick()).grown(self.body.half() + Vec{gap, gap});
    } else if (objectives_.is_resting()) {
      context.rest = self.body.box();
    }
    return context;
  }

  void think(const PlanContext& context) {
    if (follower_.has_landed() && follower_.plan().link_index >= 0) progress_.note_leap();
    if (std::exchange(is_plan_stale_, false) && !follower_.plan().is_plain()) follower_ = {};
    if (std::exchange(is_thrown_, false)) follower_ = {};
    is_surprised_ = false;
    const Vec held = input_.move.step;
    const Stakes stakes = attitude_.stakes(hands_, progress_.idle(), objectives_.quarry());
    auto [plan, culprit, failed_link, may_work_later] =
        planner_.decide(follower_, context, objectives_.router(), stakes, held, hand_);
    report_.ticks_imagined += planner_.take_ticks_imagined();
    // Where there is no other way, it has a go all the same.
    if (failed_link >= 0 && !objectives_.give_up_on(failed_link) && !may_work_later)
      plan = leap_as_found(nav_data_->graph(), failed_link);
    if (plan || follower_.is_done(context)) {
      const Plan chosen = plan.value_or(Plan{});
      const Fixed speed = nav_data_->graph().pace(chosen.link.runs).speed;
      follower_.begin(chosen, hands_.draw_error(speed), held);
      if (chosen.is_dodge()) next_change_ = perception_.tick() + seconds(limits_.press_gap);
    }
    if (!culprit || culprit->is_shot) return;
    in_the_way_ = culprit->key;
    objectives_.avoid(culprit->position);
  }

  void write_report() {
    const Intent objective = objectives_.intent();
    if (objective.verb != Verb::none) report_.intent = objective;
    if (follower_.plan().is_dodge())
      report_.intent = {follower_.plan().waits() ? Verb::wait : Verb::dodge};

    const Vec at = perception_.self().position();
    const std::optional<Tick> baffled = objectives_.baffled_since();
    if (objective.verb == Verb::stranded ||
        (baffled && perception_.tick() - *baffled > seconds(kBaffledSeconds))) {
      if (!report_.stranded) report_.stranded = {baffled.value_or(perception_.tick()), at};
    } else if (objective.verb == Verb::fight ||
               (objective.verb != Verb::none && !objectives_.is_on_side_trip())) {
      report_.stranded.reset();
    }
    if (progress_.idle() >
        kPatiences * persona_->patience + 2 * nav_data_->longest_cycle() + seconds(kStuckSeconds)) {
      report_.stuck = {perception_.tick() - progress_.idle(), at};
      report_.intent = {Verb::stuck};
    }
    report_.routes_found = objectives_.routes_found();
  }

  const SeekerPlan* plan_;
  const BotNavData* nav_data_;
  const Abilities* abilities_;
  Perception perception_;
  ObjectiveSelector objectives_;
  LocalPlanner planner_;
  Hands hands_;
  RiskAttitude attitude_;
  ProgressMonitor progress_;
  PlanFollower follower_;

  // These are drawn for each episode.
  const Persona* persona_ = nullptr;
  HumanLimits limits_;
  bool runs_ = false;
  int hand_ = 1;  // It is -1 or 1, and decides between two sidesteps that are equally good.

  Random random_;
  Input input_;
  Tick next_change_ = 0;          // It keeps its plan until then.
  std::uint64_t in_the_way_ = 0;  // The key of the foe that last put it off its route.
  bool is_plan_stale_ = true;
  bool is_surprised_ = false;  // Since it last thought, something went otherwise than it expected.
  bool is_thrown_ = false;
  bool was_resting_ = false;
};

}  // namespace

std::unique_ptr<Bot> make_seeker(const SeekerPlan& plan, const Abilities& abilities,
                                 const Surroundings& surroundings) {
  return std::make_unique<Seeker>(plan, abilities, surroundings);
}

}  // namespace peril
