#include "bot/errands.h"

namespace peril {
namespace {

// Side trips are for this first part of the time that is left once the goal is paid for.
constexpr int kSparePercent = 40;
constexpr double kLookAroundSeconds = 0.5;
constexpr double kGraceSeconds = 3;  // How far a side trip may overrun twice its planned time.

}  // namespace

Errands::Errands(const Course& course, const Eyes& eyes, const Abilities& abilities, Tick duration)
    : course_(&course),
      eyes_(&eyes),
      abilities_(&abilities),
      duration_(duration),
      leanings_(eyes),
      recall_(course, eyes),
      main_(course, eyes, leanings_),
      side_(course, eyes, leanings_),
      needed_(course.area_count()) {}

void Errands::start(const Persona& persona, Random random) {
  persona_ = &persona;
  random_ = random;
  temper_ = random_.next();
  recall_.clear();
  leanings_.forget_deaths();
  changes_ = -1;
  main_ticks_ = next_look_around_ = next_whim_ = 0;
  routes_found_ = 0;
}

void Errands::start_over() {
  leanings_.draw(*persona_, random_.next());
  intent_ = main_intent_ = {};
  main_.forget();
  is_side_trip_ = false;
  rests_until_ = eyes_->tick() + random_.between(0, persona_->hesitation);
}

void Errands::avoid(Vec place) {
  if (!is_side_trip_ && leanings_.dread(place)) intent_ = main_intent_ = {};
}

bool Errands::update(int node, const Sighting* in_the_way) {
  node_ = node;
  recall_.take_in(node);
  if (changes_ != eyes_->changes()) take_stock();
  end_errand_if_over();
  const bool was_free = intent_.verb == Verb::none;
  if (was_free) pursue_goal();
  if (intent_.verb == Verb::heal) return was_free;

  // No side trip leads back onto a hazard, so one planned from there would seem to have no way.
  const bool looks_around =
      (was_free || eyes_->tick() >= next_look_around_) && !course_->ways().node(node).hurts;
  if (looks_around) next_look_around_ = eyes_->tick() + seconds(kLookAroundSeconds);
  if ((looks_around && try_thing(Verb::heal)) || try_fight(in_the_way)) return true;
  const bool is_open_to_whims = !is_side_trip_ || intent_.verb == Verb::roam;
  return (looks_around && is_open_to_whims && has_time_to_spare() &&
          (try_thing(Verb::fetch) || try_exploring())) ||
         was_free;
}

void Errands::take_stock() {
  changes_ = eyes_->changes();
  intent_ = main_intent_ = {};
  baffled_since_.reset();
  needed_.clear();
  for (std::size_t index = eyes_->steps_done(); index < eyes_->goal().size(); ++index) {
    const GoalStep& step = eyes_->goal()[index];
    if (step.kind == GoalStep::Kind::reach) needed_.add(course_->area_of_step(index));
    if (step.kind != GoalStep::Kind::collect) continue;
    for (const int thing : step.members) {
      if (!eyes_->is_done(thing)) needed_.add(thing);
    }
  }
}

void Errands::end_errand_if_over() {
  if (intent_.verb == Verb::none) return;
  const bool is_fight = intent_.verb == Verb::fight;
  const bool has_arrived = router().compass().cost_from(node_) == 0 && !(is_fight && quarry());
  const bool is_overdue = is_side_trip_ && eyes_->tick() >= deadline_;
  const bool has_lost_its_way = router().compass().has_targets() && !router().still_serves(node_);
  const bool is_settled = intent_.verb == Verb::hunt && eyes_->is_defeated(hunted_);
  if (!has_arrived && !is_overdue && !has_lost_its_way && !is_settled) return;

  if (is_overdue && is_fight) recall_.shun_foe(quarry_, duration_);
  if (is_overdue && side_.area() != kNowhere) recall_.shun_thing(side_.area(), duration_);
  if (has_arrived && intent_.verb == Verb::hunt) recall_.last_seen(hunted_).reset();
  if (has_arrived && (intent_.verb == Verb::explore || intent_.verb == Verb::roam))
    rests_until_ = eyes_->tick() + random_.between(0, persona_->hesitation);
  // A way to an area holds from anywhere, but one to a foe or a lookout may be out of date by now.
  if (!is_side_trip_ || main_.area() == kNowhere) main_intent_ = {};
  intent_ = {};
}

bool Errands::begin(Intent intent, bool is_side_trip) {
  intent_ = intent;
  is_side_trip_ = is_side_trip;
  return true;
}

// The search would spoil the route of a side trip that is under way, so that one ends either way.
bool Errands::begin_side_trip(Intent intent, Tick longest) {
  ++routes_found_;
  if (is_side_trip_) intent_ = {};
  if (!side_.find_short_way(node_, longest)) return false;
  const auto ticks = static_cast<Tick>(side_.compass().cost_from(node_) / kCostPerTick);
  deadline_ = eyes_->tick() + 2 * ticks + seconds(kGraceSeconds);
  if (side_.area() != kNowhere) intent.subject = eyes_->stage().things[side_.area()].name;
  return begin(intent, true);
}

bool Errands::has_time_to_spare() const {
  return !eyes_->step() ||
         std::int64_t{eyes_->tick()} * 100 < std::int64_t{duration_ - main_ticks_} * kSparePercent;
}

bool Errands::is_near(Vec place, Tick ticks) const {
  return length(place - eyes_->self().position()) <= std::int64_t{abilities_->speed} * ticks;
}

void Errands::pursue_goal() {
  const GoalStep* step = eyes_->step();
  const bool is_for_others = step && step->kind == GoalStep::Kind::defeat && !abilities_->attack;
  if (!step || step->kind == GoalStep::Kind::survive || is_for_others) return roam(Verb::roam);
  if (main_intent_.verb != Verb::none && main_.still_serves(node_)) {
    begin(main_intent_, false);
  } else if (!(step->kind == GoalStep::Kind::defeat ? hunt(*step) || search() : head_for(*step))) {
    main_intent_ = {};
    roam(Verb::stranded);
  }
}

bool Errands::head_for(const GoalStep& step) {
  main_.forget();
  int left = step.count;
  for (const int thing : step.members) {
    if (eyes_->is_done(thing)) {
      --left;
    } else {
      main_.want_area(thing);
    }
  }
  if (step.kind == GoalStep::Kind::reach)
    main_.want_area(course_->area_of_step(eyes_->steps_done()));
  return find_main_way({Verb::reach, step.subject}, left <= 1 && &step == &eyes_->goal().back());
}

// To where the nearest foe that the goal names was last seen.
bool Errands::hunt(const GoalStep& step) {
  std::optional<Vec> nearest;
  const Vec at = eyes_->self().position();
  for (const Slot slot : step.members) {
    const std::optional<Vec>& place = recall_.last_seen(slot);
    if (!place || eyes_->is_defeated(slot) ||
        (nearest && squared_length(*place - at) >= squared_length(*nearest - at)))
      continue;
    nearest = place;
    hunted_ = slot;
  }
  if (!nearest) return false;
  main_.forget();
  want_nodes_in_reach_of({*nearest, *nearest}, main_);
  if (find_main_way({Verb::hunt, step.subject})) return true;
  recall_.last_seen(hunted_).reset();
  return false;
}

bool Errands::search() {
  for (const bool is_second_round : {false, true}) {
    if (is_second_round) {
      recall_.look_again();
      note_way_to_foe(false);
    }
    main_.forget();
    for (const int node : course_->lookouts()) {
      if (!recall_.has_looked_at(node) && node != node_) main_.want_node(node);
    }
    if (find_main_way({Verb::search})) return true;
  }
  // All that there is to see is in sight from here.
  roam(Verb::roam);
  return true;
}

bool Errands::find_main_way(Intent intent, bool is_last) {
  ++routes_found_;
  if (!main_.find_way(node_, needed_, is_last)) return false;
  const std::vector<Thing>& things = eyes_->stage().things;
  if (main_.area() != kNowhere && main_.area() < std::ssize(things))
    intent = {Verb::fetch, things[main_.area()].name};
  main_intent_ = intent;
  main_ticks_ = static_cast<Tick>(std::min<Cost>(main_.plain_cost() / kCostPerTick, duration_));
  return begin(intent, false);
}

}  // namespace peril
