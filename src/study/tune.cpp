#include "study/tune.h"

#include <fmt/core.h>

#include <cmath>

#include "analysis/gate/tolerance.h"
#include "core/text.h"

namespace peril {
namespace {

using Outcome = Tuning::Outcome;
using Trial = Tuning::Trial;

// The whole range is scanned first, since halving it would not see a hump.
constexpr int kScannedValues = 7;
constexpr int kCloseLook = 8;  // times the episodes
// The search aims this near, so that other luck still lands within the tolerance.
constexpr double kAim = 0.4;                // tolerances
constexpr double kFinestSteps = 300;        // in the range, at least
constexpr std::uint64_t kFreshSeed = 1000;  // more than the search's

class Tuner {
 public:
  Tuner(Span span, const Variant& load, const Batch& batch, const OnPlayed& on_played)
      : span_(std::move(span)), load_(&load), batch_(batch), on_played_(&on_played) {}

  Tuning run(std::string_view target) {
    read_target(target);
    scenario_at(span_.high);
    finest_ = takes_fractions(span_, *load_)
                  ? std::pow(10, std::floor(std::log10((span_.high - span_.low) / kFinestSteps)))
                  : 1;
    scan();
    if (found_.trials.empty())
      throw InputError(fmt::format("{} has no value anywhere in that range", found_.metric.name));
    found_.is_monotonic = !(ever_moves(1) && ever_moves(-1));
    narrow();
    conclude();
    return std::move(found_);
  }

 private:
  Scenario scenario_at(double value) const {
    return (*load_)({span_.path + '=' + Numeral{value, span_.unit}.text()}).scenario;
  }

  void read_target(std::string_view text) {
    const auto refuse = [&](const std::string& cause) {
      return InputError(fmt::format("--target {}: {}", text, cause));
    };
    const Scenario scenario = scenario_at(span_.low);
    const std::size_t sign = text.find('=');
    if (sign == std::string_view::npos) throw refuse("expected METRIC=VALUE, such as win_rate=0.6");
    const std::vector<Metric> metrics = metrics_for(scenario);
    const std::string_view name = trimmed(text.substr(0, sign));
    const int index = index_named(metrics, name);
    if (index < 0) throw refuse(unknown("metric", name, names_of(metrics)));
    const Metric& metric = metrics[index];
    const std::optional<Amount> amount = Amount::in(text.substr(sign + 1), metric);
    if (!amount || amount->is_relative || amount->size < 0)
      throw refuse("expected a number of 0 or more");
    if (metric.is_share && amount->size > 1)
      throw refuse("it lies between 0 and 1; for 60%, write 0.6 or 60%");
    found_ = {
        scenario.name, span_.path, metric, amount->size, Tolerances().of(metric, amount->size, 0),
        batch_.seed};
  }

  // The value with the fewest digits that is within `slack` of the wanted one.
  double neat(double wanted, double slack) const {
    const auto in_steps_of = [&](double step) { return std::round(wanted / step) * step + 0.0; };
    for (const double steps : {1000, 500, 100, 50, 10, 5}) {
      if (std::abs(in_steps_of(steps * finest_) - wanted) <= slack)
        return in_steps_of(steps * finest_);
    }
    return in_steps_of(finest_);
  }

  std::optional<Trial> trial_of(double value, const Sweep::Point& point) const {
    const std::vector<Metric> metrics = point.metrics();
    const int index = index_named(metrics, found_.metric.name);
    if (index < 0) return std::nullopt;
    return Trial{{value, span_.unit}, point.moments.episodes, metrics[index].estimate};
  }

  double miss(const Trial& trial) const { return trial.estimate.value - found_.target; }
  bool may_meet(const Trial& trial) const {
    return std::abs(miss(trial)) <= found_.tolerance ||
           (trial.estimate.low <= found_.target &&
            found_.target <= trial.estimate.high.value_or(HUGE_VAL));
  }

  // Returns whether that made a new trial.
  bool try_value(double value) {
    const auto place = std::ranges::lower_bound(found_.trials, value - finest_ / 2, {},
                                                [](const Trial& one) { return one.value.number; });
    if (place != found_.trials.end() && place->value.number < value + finest_ / 2) return false;
    const Scenario scenario = scenario_at(value);
    Sweep::Point point = play_point(scenario, batch_, *on_played_);
    has_effect_ = has_effect_ || point.digest != last_digest_.value_or(point.digest);
    last_digest_ = point.digest;
    std::optional<Trial> trial = trial_of(value, point);
    if (trial && may_meet(*trial)) {
      const Batch more{batch_.seed, (kCloseLook - 1) * batch_.episodes, batch_.threads,
                       batch_.episodes};
      point.moments.merge(play_point(scenario, more, *on_played_).moments);
      trial = trial_of(value, point);
    }
    if (trial) found_.trials.insert(place, *trial);
    return trial.has_value();
  }

  void scan() {
    const double step = (span_.high - span_.low) / (kScannedValues - 1);
    try_value(span_.low);
    try_value(span_.high);
    for (int i = 1; i < kScannedValues - 1; ++i) try_value(neat(span_.low + i * step, step / 4));
  }

  // Intervals that do not even overlap differ by far more than luck explains.
  bool ever_moves(int way) const {
    const std::vector<Trial>& trials = found_.trials;
    for (std::size_t i = 0; i < trials.size(); ++i) {
      for (std::size_t later = i + 1; later < trials.size(); ++later) {
        const Estimate& under = trials[way > 0 ? i : later].estimate;
        const Estimate& over = trials[way > 0 ? later : i].estimate;
        if (under.high.value_or(HUGE_VAL) < over.low) return true;
      }
    }
    return false;
  }

  // The first trial from which the next lies on the target's other side.
  std::optional<std::size_t> crossing() const {
    const std::vector<Trial>& trials = found_.trials;
    for (std::size_t i = 0; i + 1 < trials.size(); ++i) {
      if ((miss(trials[i]) < 0) != (miss(trials[i + 1]) < 0)) return i;
    }
    return std::nullopt;
  }

  void narrow() {
    while (true) {
      const std::vector<Trial>& trials = found_.trials;
      const auto nearest = std::ranges::min_element(
          trials, {}, [&](const Trial& trial) { return std::abs(miss(trial)); });
      found_.nearest = nearest - trials.begin();
      const std::optional<std::size_t> gap = crossing();
      if (!gap || std::abs(miss(*nearest)) <= kAim * found_.tolerance) return;
      found_.gap = *gap;
      const double low = trials[*gap].value.number;
      const double high = trials[*gap + 1].value.number;
      if (!try_value(neat((low + high) / 2, (high - low) / 6))) return;
    }
  }

  void conclude() {
    const Trial& nearest = found_.trials[found_.nearest];
    if (!has_effect_) {
      found_.outcome = Outcome::no_effect;
    } else if (!may_meet(nearest)) {
      found_.outcome = crossing() ? Outcome::jumps : Outcome::out_of_reach;
    } else {
      found_.confirming_seed = batch_.seed < kFreshSeed * kFreshSeed ? batch_.seed + kFreshSeed
                                                                     : batch_.seed - kFreshSeed;
      const Batch fresh{found_.confirming_seed, kCloseLook * batch_.episodes, batch_.threads};
      const double value = nearest.value.number;
      found_.confirmation = trial_of(value, play_point(scenario_at(value), fresh, *on_played_));
      const bool holds = found_.confirmation && may_meet(*found_.confirmation);
      found_.outcome = holds ? Outcome::met : Outcome::unconfirmed;
    }
  }

  Span span_;
  const Variant* load_;
  Batch batch_;
  const OnPlayed* on_played_;
  double finest_ = 1;
  std::optional<std::uint64_t> last_digest_;
  bool has_effect_ = false;
  Tuning found_;
};

}  // namespace

Tuning tune(std::string_view varied, std::string_view target, const Variant& load,
            const Batch& batch, const OnPlayed& on_played) {
  const std::optional<Span> span = Span::in(varied);
  if (!span)
    throw InputError(
        fmt::format("--vary {}: expected PATH=LOW..HIGH, such as player.speed=2..6", varied));
  return Tuner(*span, load, batch, on_played).run(target);
}

}  // namespace peril
