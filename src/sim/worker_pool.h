#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/scenario.h"

namespace peril {

struct Batch {
  std::uint64_t seed = 1;
  std::int64_t episodes = 1000;
  int threads = 0;         // 0 means one for each core.
  std::int64_t first = 0;  // The number of its first episode.
};

// Resolves Batch::threads to a number of threads.
int threads_for(int asked);

// Receives a batch's kills and results. Calls come one at a time, in the order of the episodes.
class Sink {
 public:
  virtual ~Sink() = default;
  // Called at the start of a batch, with the number of the episode after its last.
  virtual void expect(std::int64_t /*end*/) {}
  // Called just before take(), for the same episodes. The span lasts until take() returns.
  virtual void take_incidents(std::span<const Incident> /*incidents*/) {}
  // An exception from this ends the batch.
  virtual void take(std::span<const Kill> kills, std::span<const Result> results) = 0;
};

// Plays batches of one scenario on several threads. The tally and the kills are the same for any
// number of threads, and memory does not grow with the number of episodes. Each worker keeps its
// tally and its caches from one batch to the next.
class WorkerPool {
 public:
  // Lets a caller follow the chunks of episodes as they are handed out.
  class Observer {
   public:
    virtual ~Observer() = default;
    // Called for each chunk in order, with the episode number after its last. Returning false ends
    // the batch before that chunk.
    virtual bool may_hand_out(std::int64_t end) = 0;
    // Called on the worker's thread, with the number of the chunk's first episode.
    virtual void before_chunk(int worker, std::int64_t first) = 0;
  };

  // A policy replaces the scenario's own.
  explicit WorkerPool(const Scenario& scenario, const LearnedPolicy* policy = nullptr);
  ~WorkerPool();

  void play(const Batch& batch, Sink& sink, Observer* observer = nullptr);

  // Each of these leaves the tallies that it takes empty. The workers must be idle.
  Tally take_tally(int worker);
  Tally take_total();

 private:
  struct Chunk;
  struct Worker;
  class Queue;

  const Scenario* scenario_;
  const LearnedPolicy* policy_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

Tally play_batch(const Scenario& scenario, const Batch& batch, Sink& sink);

}  // namespace peril
