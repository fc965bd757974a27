#pragma once

#include <array>
#include <vector>

#include "chart/interpreter.h"

namespace peril {

// The path that a chart's `always` last took, if that changed nothing. While the enemy's state,
// health and variables stay the same, only the senses on that path that look outward need to be
// asked again; and none, while the player is out of their range.
struct ConditionCache {
  struct Sense {
    std::int32_t instruction = 0;
    bool answer = false;
  };
  struct Variable {
    std::int32_t index = 0;
    std::int32_t value = 0;
  };

  int state = kNoState;  // kNoState while the cache is empty.
  int health = 0;
  std::int64_t squared_range = -1;
  std::uint8_t sense_count = 0;
  std::uint8_t variable_count = 0;
  std::array<Sense, 4> senses;
  std::array<Variable, 4> variables;

  // Whether the enemy's state, health and variables are still those of the path.
  bool holds(const ChartContext& context) const;
};

// Runs the `always` of one archetype through such a cache.
class CacheProgram {
 public:
  // No noise of the player carries further than `loudest`.
  CacheProgram(const Program& program, Fixed loudest);

  bool empty() const { return infos_.empty(); }
  void run_always(Interpreter& interpreter, ConditionCache& cache) const;

 private:
  enum class Kind : std::uint8_t {
    uncached,
    inward,   // It uses nothing but the enemy's own state, health and variables.
    outward,  // A sense that draws no random number.
  };

  struct Info {
    Kind kind = Kind::uncached;
    std::int64_t squared_range = INT64_MAX;  // An outward sense is false with the player past this.
  };

  static Info info_of(const Call& call, Fixed loudest);
  void fill(Interpreter& interpreter, ConditionCache& cache) const;

  std::vector<Info> infos_;  // One for each instruction.
};

}  // namespace peril
