#include <utility>

#include "bot/bot.h"
#include "bot/bot_nav_data.h"
#include "core/limits.h"

namespace peril {
namespace {

class ScriptBot final : public Bot {
 public:
  ScriptBot(const ScriptPlan& plan, const CharacterDef& character, const World& world)
      : plan_(&plan), character_(&character), world_(&world) {
    if (!plan.nav_data) return;
    const NavGraph& graph = plan.nav_data->graph();
    navigator_.emplace(std::shared_ptr<const NavGraph>(plan.nav_data, &graph));
    model_.emplace(graph.config(), world.players_grid(), /*has_platforms=*/true);
  }

  void start(Random random) override {
    random_ = random;
    next_ = 0;
    ticks_left_ = 0;
    is_in_own_jump_ = false;
  }

  void start_life(Vec /*death*/) override {
    has_just_respawned_ = true;
    follower_ = RouteFollower();
  }

  const Input& decide(const Actor& self) override {
    if (!std::exchange(has_just_respawned_, false) && ticks_left_ > 0 && has_ended_its_walk(self))
      ticks_left_ = 0;
    hold_ = limits::kTicks;
    if (ticks_left_ == 0 && !take_next_step()) return kNoInput;
    hold_ = step_->go_to || owes_jump_ || is_in_own_jump_ ? 1 : ticks_left_;
    ticks_left_ -= hold_;
    // A jump needs a fresh press, unless the character is basic.
    const bool jumps = owes_jump_ && (self.grounded || self.climbing) && !self.moves.is_jump_down;
    owes_jump_ = owes_jump_ && !jumps;
    is_in_own_jump_ = jumps || (is_in_own_jump_ && holds_jump(self));
    input_.move.jump = step_->held.jump || is_in_own_jump_;
    if (step_->go_to && navigator_ && model_) go_to(*step_->go_to, self, *navigator_, *model_);
    return input_;
  }

  Tick hold() const override { return hold_; }

 private:
  // Where no path leads to a `go_to`, the script goes on with its next step.
  bool has_ended_its_walk(const Actor& self) const {
    if (!step_->go_to) return false;
    if (!self.falls) return self.move_result != MoveResult::moving;
    return last_x_ && self.has_footing(*character_) &&
           has_stopped_at(*character_, self, *last_x_ - self.position().x);
  }

  bool take_next_step() {
    if (next_ == plan_->steps.size() && plan_->loop) next_ = 0;
    if (next_ == plan_->steps.size()) return false;
    step_ = &plan_->steps[next_++];
    input_ = input_toward(step_->direction, *character_);
    input_.attack = step_->attack;
    input_.move = {input_.move.step, false, step_->held.run, step_->held.sneak, step_->held.dash};
    if (!character_->falls) input_.go_to = step_->go_to;
    owes_jump_ = step_->jump;
    ticks_left_ = random_.between(step_->fewest_ticks, step_->most_ticks);
    follower_ = RouteFollower();
    last_x_.reset();
    return true;
  }

  // In a side view it takes the route to the place's floor, and then walks along that floor.
  void go_to(Vec place, const Actor& self, Navigator& navigator, ForwardModel& model) {
    const NavGraph& graph = navigator.graph();
    const Grid& grid = world_->players_grid();
    std::uint64_t doors = 0;
    const auto is_open = [&](int door) { return world_->prop(door) != PropState::waiting; };
    for (const int door : world_->def().doors) doors = hash_combine(doors, is_open(door));
    if (!world_->def().doors.empty() && std::exchange(doors_in_model_, doors) != doors)
      model.use(grid);
    navigator.set_doors(doors, is_open);
    last_x_.reset();
    CharacterInput& move = input_.move;
    if (const auto input =
            navigator.steer(grid, world_->level_tick(), self, place, follower_, &model)) {
      const bool is_walk = !follower_.has_leap();
      move = {input->step, input->jump || move.jump, input->run || (is_walk && step_->held.run),
              is_walk && step_->held.sneak, input->dash};
    } else {
      const int node = graph.locate(grid, self, world_->level_tick());
      Fixed x = place.x;
      if (node != kNowhere) {
        const Box& bounds = graph.floor_of(node).bounds;
        const Fixed inset = has_momentum(*character_)
                                ? std::min(self.body.half().x, (bounds.high.x - bounds.low.x) / 2)
                                : 0;
        x = std::clamp(x, bounds.low.x + inset, bounds.high.x - inset);
      }
      last_x_ = x;
      move = {{stick_to_stop_at(*character_, self, x - self.position().x), 0},
              move.jump,
              step_->held.run,
              step_->held.sneak,
              step_->held.dash};
    }
    input_.facing =
        move.step.x == 0 ? std::nullopt : std::optional(Facing::of(Vec{move.step.x, 0}));
  }

  const ScriptPlan* plan_;
  const CharacterDef* character_;
  const World* world_;
  std::optional<Navigator> navigator_;
  std::optional<ForwardModel> model_;
  std::optional<std::uint64_t> doors_in_model_;  // A hash of which doors are open.
  RouteFollower follower_;
  std::optional<Fixed> last_x_;  // A `go_to` ends here, once it is on its last floor.
  const ScriptStep* step_ = nullptr;
  Random random_;
  std::size_t next_ = 0;
  Tick ticks_left_ = 0;
  Tick hold_ = 1;
  Input input_;
  bool owes_jump_ = false;
  bool is_in_own_jump_ = false;
  bool has_just_respawned_ = false;
};

}  // namespace

std::unique_ptr<Bot> make_script_bot(const ScriptPlan& plan, const CharacterDef& character,
                                     const World& world) {
  return std::make_unique<ScriptBot>(plan, character, world);
}

}  // namespace peril
