#include "bot/bot.h"

#include <array>

namespace peril {
namespace {

constexpr Input kNoInput;

class IdleBot final : public Bot {
 public:
  void start(Random /*random*/) override {}
  const Input& decide(const Actor& /*self*/) override { return kNoInput; }
};

class RandomBot final : public Bot {
 public:
  explicit RandomBot(const RandomPlan& plan) : plan_(plan) {
    for (int i = 0; i < kChoices; ++i) choices_[i] = Input::toward({i % 3 - 1, i / 3 - 1});
  }

  void start(Random random) override {
    random_ = random;
    ticks_left_ = 0;
  }

  const Input& decide(const Actor& /*self*/) override {
    if (ticks_left_ == 0) {
      input_ = choices_[random_.below(kChoices)];
      ticks_left_ = plan_.hold;
    }
    --ticks_left_;
    return input_;
  }

 private:
  static constexpr int kChoices = 9;  // Eight directions, or none.

  RandomPlan plan_;
  std::array<Input, kChoices> choices_;
  Random random_;
  Input input_;
  Tick ticks_left_ = 0;
};

class ScriptBot final : public Bot {
 public:
  explicit ScriptBot(const ScriptPlan& plan) : plan_(&plan) {}

  void start(Random /*random*/) override {
    index_ = 0;
    ticks_done_ = 0;
  }

  const Input& decide(const Actor& /*self*/) override {
    if (index_ == plan_->steps.size()) return kNoInput;
    const ScriptStep& step = plan_->steps[index_];
    if (++ticks_done_ == step.ticks) next_step();
    return step.input;
  }

 private:
  void next_step() {
    ticks_done_ = 0;
    if (++index_ == plan_->steps.size() && plan_->loop) index_ = 0;
  }

  const ScriptPlan* plan_;
  std::size_t index_ = 0;
  Tick ticks_done_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_bot(const BotPlan& plan) {
  if (const auto* random = std::get_if<RandomPlan>(&plan))
    return std::make_unique<RandomBot>(*random);
  if (const auto* script = std::get_if<ScriptPlan>(&plan))
    return std::make_unique<ScriptBot>(*script);
  return std::make_unique<IdleBot>();
}

}  // namespace peril
