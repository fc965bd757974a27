#pragma once

#include <array>
#include <cmath>
#include <string>

#include "report/page.h"
#include "world/actor.h"

namespace peril {

// One actor's part of a replay. Only what changes is kept, and of a straight walk only its ends.
class Track {
 public:
  // The path may stray from the truth by `tolerance`.
  Track(std::string id, std::string role, Vec half, Fixed tolerance)
      : id_(std::move(id)), role_(std::move(role)), half_(half), tolerance_(tolerance) {}

  // Once for each tick in turn.
  void add(Tick tick, const Actor& actor, Vec at, int state, Vec player);
  // TrackData of web/types.d.ts. Nothing is added after it.
  Value finish();

  std::size_t bytes() const;
  // The square of its nearest distance to the player.
  std::int64_t nearest() const { return nearest_; }

 private:
  struct Sample {
    Tick tick = -1;
    Vec at;
  };

  struct Slopes {
    double least = -HUGE_VAL;
    double most = HUGE_VAL;
  };

  struct Changes {
    Packed packed;
    int last = -1;

    void add(Tick tick, int value);
  };

  void keep(const Sample& sample);
  bool is_on_the_line(const Sample& sample);

  std::string id_;
  std::string role_;
  Vec half_;
  Fixed tolerance_;
  std::int64_t nearest_ = INT64_MAX;
  Sample kept_;
  Sample last_;
  std::array<Slopes, 2> slopes_;  // Of the lines from `kept_` that pass near every sample since.
  Packed path_;
  Changes facing_;
  Changes health_;
  Changes states_;
};

}  // namespace peril
