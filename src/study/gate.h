#pragma once

#include <deque>
#include <functional>

#include "analysis/gate/check.h"
#include "io/run/baseline_file.h"
#include "io/scenario/scenario_file.h"

namespace peril {

struct GateRequest {
  std::string baseline;  // A file, or empty.
  bool updates = false;
  bool is_exact = false;
  std::vector<std::string> tolerances;
  std::int64_t budget = CheckPlan::kUsualBudget;
  std::optional<std::uint64_t> seed;
  std::string flags;  // Any `--set` and `--heat`, as on a command line.
};

// The scenarios of one check, each with its baseline.
class BalanceGate {
 public:
  struct Entrant {
    Path file;
    LoadedScenario loaded;
    std::vector<Expectation> expectations;
    const Baseline* baseline = nullptr;
    std::uint64_t seed = 1;
  };

  // Throws InputError for whatever would make a verdict meaningless. It plays nothing.
  BalanceGate(GateRequest request, const std::vector<Path>& files,
              const std::function<LoadedScenario(const Path&)>& load);
  // Entrants point into it.
  BalanceGate(const BalanceGate&) = delete;
  BalanceGate& operator=(const BalanceGate&) = delete;

  const std::deque<Entrant>& entrants() const { return entrants_; }
  const Warnings& warnings() const { return warnings_; }
  // Whether there is nothing that could fail.
  bool is_idle() const;

  Check play(const Entrant& entrant, int threads, std::function<void(std::int64_t)> on_progress);
  // Once all have been played for an update. The old file stays whole unless the new one is.
  void write_baseline() const;

 private:
  void read_baseline();
  void enter(const Path& file, LoadedScenario loaded);
  const Baseline* baseline_for(const LoadedScenario& loaded);
  void check_exactness(const Entrant& entrant) const;
  void warn_of_leftovers();
  void warn_of_differences(const Entrant& entrant);
  void warn_of_unused_expectations();

  GateRequest request_;
  Baselines old_;
  Baselines new_;
  std::deque<Entrant> entrants_;
  Tolerances tolerances_;
  Warnings warnings_;
};

}  // namespace peril
