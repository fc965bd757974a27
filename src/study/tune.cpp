#include "study/tune.h"

#include <fmt/core.h>

#include <cmath>

#include "analysis/gate/tolerance.h"
#include "analysis/metric_target.h"
#include "core/text.h"

namespace peril {
namespace {

using Outcome = Tuning::Outcome;
using Trial = Tuning::Trial;

// The whole range is scanned first, since bisection would miss a hump.
constexpr int kScannedValues = 7;
constexpr int kNearTargetFactor = 8;  // times the episodes
// The search aims this near the target, so that another seed still lands within the tolerance.
constexpr double kAim = 0.4;                           // tolerances
constexpr double kFinestSteps = 300;                   // in the range, at least
constexpr std::uint64_t kConfirmingSeedOffset = 1000;  // This offset gives the confirming seed.

class Tuner {
 public:
  Tuner(ValueRange range, const VariantLoader& load, const Batch& batch, const OnPlayed& on_played)
      : range_(std::move(range)), load_(&load), batch_(batch), on_played_(&on_played) {}

  Tuning run(std::string_view target) {
    read_target(target);
    scenario_at(range_.high);
    resolution_ =
        takes_fractions(range_, *load_)
            ? std::pow(10, std::floor(std::log10((range_.high - range_.low) / kFinestSteps)))
            : 1;
    scan();
    if (tuning_.trials.empty())
      throw InputError(fmt::format("{} has no value anywhere in that range", tuning_.metric.name));
    tuning_.is_monotonic = !(ever_moves(1) && ever_moves(-1));
    bisect();
    conclude();
    return std::move(tuning_);
  }

 private:
  Scenario scenario_at(double value) const {
    return (*load_)({range_.path + '=' + NumberWithUnit{value, range_.unit}.text()}).scenario;
  }

  void read_target(std::string_view text) {
    const Scenario scenario = scenario_at(range_.low);
    const auto [metric, value] = MetricTarget::in(text, scenario);
    tuning_ = {scenario.name, range_.path, metric, value, Tolerances().of(metric, value, 0),
               batch_.seed};
  }

  // Returns the value with the fewest digits that is within `slack` of the wanted one.
  double round_value(double wanted, double slack) const {
    const auto in_steps_of = [&](double step) { return std::round(wanted / step) * step + 0.0; };
    for (const double steps : {1000, 500, 100, 50, 10, 5}) {
      if (std::abs(in_steps_of(steps * resolution_) - wanted) <= slack)
        return in_steps_of(steps * resolution_);
    }
    return in_steps_of(resolution_);
  }

  std::optional<Trial> trial_of(double value, const Sweep::Point& point) const {
    const std::vector<Metric> metrics = point.metrics();
    const int index = index_named(metrics, tuning_.metric.name);
    if (index < 0) return std::nullopt;
    return Trial{{value, range_.unit}, point.moments.episodes, metrics[index].estimate};
  }

  double error_of(const Trial& trial) const { return trial.estimate.value - tuning_.target; }
  bool may_meet(const Trial& trial) const {
    return std::abs(error_of(trial)) <= tuning_.tolerance ||
           (trial.estimate.low <= tuning_.target &&
            tuning_.target <= trial.estimate.high.value_or(HUGE_VAL));
  }

  // Returns whether a trial was added.
  bool try_value(double value) {
    const auto place = std::ranges::lower_bound(tuning_.trials, value - resolution_ / 2, {},
                                                [](const Trial& one) { return one.value.number; });
    if (place != tuning_.trials.end() && place->value.number < value + resolution_ / 2)
      return false;
    const Scenario scenario = scenario_at(value);
    Sweep::Point point = play_point(scenario, batch_, *on_played_);
    has_effect_ = has_effect_ || point.digest != last_digest_.value_or(point.digest);
    last_digest_ = point.digest;
    std::optional<Trial> trial = trial_of(value, point);
    if (trial && may_meet(*trial)) {
      const Batch more{batch_.seed, (kNearTargetFactor - 1) * batch_.episodes, batch_.threads,
                       batch_.episodes};
      point.moments.merge(play_point(scenario, more, *on_played_).moments);
      trial = trial_of(value, point);
    }
    if (trial) tuning_.trials.insert(place, *trial);
    return trial.has_value();
  }

  void scan() {
    const double step = (range_.high - range_.low) / (kScannedValues - 1);
    try_value(range_.low);
    try_value(range_.high);
    for (int i = 1; i < kScannedValues - 1; ++i)
      try_value(round_value(range_.low + i * step, step / 4));
  }

  // Returns whether the metric ever clearly rises (1) or falls (-1). Intervals that do not even
  // overlap differ by far more than luck explains.
  bool ever_moves(int direction) const {
    const std::vector<Trial>& trials = tuning_.trials;
    for (std::size_t i = 0; i < trials.size(); ++i) {
      for (std::size_t later = i + 1; later < trials.size(); ++later) {
        const Estimate& under = trials[direction > 0 ? i : later].estimate;
        const Estimate& over = trials[direction > 0 ? later : i].estimate;
        if (under.high.value_or(HUGE_VAL) < over.low) return true;
      }
    }
    return false;
  }

  // Returns the first trial whose successor lies on the other side of the target.
  std::optional<std::size_t> crossing() const {
    const std::vector<Trial>& trials = tuning_.trials;
    for (std::size_t i = 0; i + 1 < trials.size(); ++i) {
      if ((error_of(trials[i]) < 0) != (error_of(trials[i + 1]) < 0)) return i;
    }
    return std::nullopt;
  }

  void bisect() {
    while (true) {
      const std::vector<Trial>& trials = tuning_.trials;
      const auto nearest = std::ranges::min_element(
          trials, {}, [&](const Trial& trial) { return std::abs(error_of(trial)); });
      tuning_.nearest = nearest - trials.begin();
      const std::optional<std::size_t> gap = crossing();
      if (!gap || std::abs(error_of(*nearest)) <= kAim * tuning_.tolerance) return;
      tuning_.gap = *gap;
      const double low = trials[*gap].value.number;
      const double high = trials[*gap + 1].value.number;
      if (!try_value(round_value((low + high) / 2, (high - low) / 6))) return;
    }
  }

  void conclude() {
    const Trial& nearest = tuning_.trials[tuning_.nearest];
    if (!has_effect_) {
      tuning_.outcome = Outcome::no_effect;
    } else if (!may_meet(nearest)) {
      tuning_.outcome = crossing() ? Outcome::jumps : Outcome::out_of_reach;
    } else {
      tuning_.confirming_seed = batch_.seed < kConfirmingSeedOffset * kConfirmingSeedOffset
                                    ? batch_.seed + kConfirmingSeedOffset
                                    : batch_.seed - kConfirmingSeedOffset;
      const Batch fresh{tuning_.confirming_seed, kNearTargetFactor * batch_.episodes,
                        batch_.threads};
      const double value = nearest.value.number;
      tuning_.confirmation = trial_of(value, play_point(scenario_at(value), fresh, *on_played_));
      const bool holds = tuning_.confirmation && may_meet(*tuning_.confirmation);
      tuning_.outcome = holds ? Outcome::met : Outcome::unconfirmed;
    }
  }

  ValueRange range_;
  const VariantLoader* load_;
  Batch batch_;
  const OnPlayed* on_played_;
  double resolution_ = 1;
  std::optional<std::uint64_t> last_digest_;
  bool has_effect_ = false;
  Tuning tuning_;
};

}  // namespace

Tuning tune(std::string_view varied, std::string_view target, const VariantLoader& load,
            const Batch& batch, const OnPlayed& on_played) {
  const std::optional<ValueRange> range = ValueRange::in(varied);
  if (!range)
    throw InputError(
        fmt::format("--vary {}: expected PATH=LOW..HIGH, such as player.speed=2..6", varied));
  return Tuner(*range, load, batch, on_played).run(target);
}

}  // namespace peril
