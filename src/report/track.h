#pragma once

#include <array>
#include <cmath>
#include <string>

#include "report/page.h"
#include "world/actor.h"

namespace peril {

// One actor's part of a replay. It stores only changes, and only the ends of a straight walk.
class Track {
 public:
  // The stored path may differ from the true one by `tolerance`.
  Track(std::string id, std::string role, Vec half, Fixed tolerance)
      : id_(std::move(id)), role_(std::move(role)), half_(half), tolerance_(tolerance) {}

  // Call add() once for each tick, in order. `strikes_at` is the tick in which the attack that the
  // actor is winding up will land, or 0.
  void add(Tick tick, const Actor& actor, int state, Tick strikes_at, Vec player);
  // This is for a prop, which has only a position.
  void add(Tick tick, Vec at, Vec player);
  // Ends the track, and returns the TrackData of web/types.d.ts.
  Value finish();

  std::size_t bytes() const;
  // Returns the square of the actor's least distance from the player.
  std::int64_t nearest() const { return nearest_; }
  // Makes the actor count as the nearest, so that a replay that must drop tracks keeps this one.
  void pin() { nearest_ = 0; }

 private:
  struct Sample {
    Tick tick = -1;
    Vec at;
  };

  struct SlopeRange {
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
  };

  struct Changes {
    PackedNumbers packed;
    int last = -1;

    void add(Tick tick, int value);
  };

  void keep(const Sample& sample);
  // Returns whether the current straight segment can end at the sample, and narrows `slopes_`.
  bool extend_segment(const Sample& sample);

  std::string id_;
  std::string role_;
  Vec half_;
  Fixed tolerance_;
  std::int64_t nearest_ = INT64_MAX;
  Sample kept_;
  Sample last_;
  // On each axis, a line from `kept_` with a slope in this range passes near every later sample.
  std::array<SlopeRange, 2> slopes_;
  PackedNumbers path_;
  Changes facing_;
  Changes health_;
  Changes states_;
  Changes wind_ups_{.last = 0};
};

}  // namespace peril
