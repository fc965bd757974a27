#include "sim/relay.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "core/error.h"

namespace peril {
namespace {

constexpr Relay::Seconds kShortestLeg{0.1};
constexpr Relay::Seconds kLegPerCellAndThread{1e-5};

}  // namespace

Relay::Seconds Relay::usual_leg(const Scenario& scenario, int threads) {
  const unsigned tallies = threads > 0 ? threads : std::thread::hardware_concurrency();
  return std::max(kShortestLeg,
                  kLegPerCellAndThread * scenario.stage.grid.frame().size() * tallies);
}

Relay::Relay(const Scenario& scenario, Seconds leg, Sink& sink, Tally& total,
             std::function<void()> on_leg)
    : scenario_(&scenario),
      leg_length_(leg),
      sink_(&sink),
      total_(&total),
      on_leg_(std::move(on_leg)) {}

void Relay::play(const Batch& batch) {
  {
    const std::lock_guard sink_lock(sink_mutex_);
    const std::lock_guard crew_lock(crew_mutex_);
    dealt_ = taken_ = batch.first;
    legs_.clear();
    begin_leg();
  }
  play_batch(*scenario_, batch, *this, *this);

  const std::lock_guard sink_lock(sink_mutex_);
  if (is_shut_) throw Interrupted();
  {
    const std::lock_guard crew_lock(crew_mutex_);
    begin_leg();
  }
  add_whole_legs();
  seats_.clear();
  if (taken_ < batch.first + batch.episodes) throw Interrupted();
}

void Relay::halt(Seconds grace) {
  std::int64_t end = 0;
  {
    const std::lock_guard crew_lock(crew_mutex_);
    is_halted_ = true;
    begin_leg();
    end = dealt_;
  }
  std::unique_lock sink_lock(sink_mutex_);
  has_taken_.wait_for(sink_lock, grace, [&] { return taken_ >= end; });
  is_shut_ = true;
  add_whole_legs();
}

void Relay::muster(int threads) {
  const std::lock_guard crew_lock(crew_mutex_);
  seats_.resize(threads);
}

bool Relay::takes_on(std::int64_t /*first*/, std::int64_t end) {
  const std::lock_guard crew_lock(crew_mutex_);
  if (is_halted_) return false;
  if (std::chrono::steady_clock::now() - leg_start_ >= leg_length_) begin_leg();
  dealt_ = end;
  return true;
}

Episode& Relay::player_for(int thread, std::int64_t first) {
  Seat& seat = seats_[thread];
  {
    const std::lock_guard crew_lock(crew_mutex_);
    const std::int64_t leg = std::prev(legs_.upper_bound(first))->first;
    const std::optional<std::int64_t> owed = std::exchange(seat.leg, leg);
    if (owed == leg) return *seat.player;
    if (owed) {
      std::optional<Tally>& given = legs_[*owed];
      if (given) {
        given->merge(seat.player->tally());
      } else {
        given = seat.player->tally();
      }
    }
  }
  if (seat.player) {
    // Copied, so that each table stays where the player knows it.
    const Tally empty = empty_tally(*scenario_);
    seat.player->tally() = empty;
  } else {
    seat.player = std::make_unique<Episode>(*scenario_);
  }
  return *seat.player;
}

void Relay::take(std::span<const Kill> kills, std::span<const Result> results) {
  const std::lock_guard sink_lock(sink_mutex_);
  if (is_shut_) return;
  add_whole_legs();  // This chunk may have begun a leg after the last one was taken.
  sink_->take(kills, results);
  taken_ += std::ssize(results);
  add_whole_legs();
  has_taken_.notify_all();
}

void Relay::begin_leg() {
  legs_.try_emplace(dealt_);
  leg_start_ = std::chrono::steady_clock::now();
}

// Once a leg's episodes are all taken, a thread that still owes to it is idle.
bool Relay::add_whole_leg() {
  const std::lock_guard crew_lock(crew_mutex_);
  if (legs_.size() < 2 || std::next(legs_.begin())->first > taken_) return false;
  const auto leg = legs_.extract(legs_.begin());
  if (const std::optional<Tally>& given = leg.mapped()) total_->merge(*given);
  for (Seat& seat : seats_) {
    if (seat.leg != leg.key()) continue;
    total_->merge(seat.player->tally());
    seat.leg.reset();
  }
  return true;
}

void Relay::add_whole_legs() {
  while (add_whole_leg()) on_leg_();
}

}  // namespace peril
