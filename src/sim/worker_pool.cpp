#include "sim/worker_pool.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <future>
#include <limits>
#include <mutex>
#include <utility>

#include "core/assert.h"
#include "core/error.h"
#include "core/text.h"
#include "platform/process.h"
#include "sim/recorder.h"

namespace peril {
namespace {

// A chunk is a few milliseconds of play, which is enough to hide the hand-over between threads.
constexpr std::int64_t kActorTicksPerChunk = 400'000;
constexpr std::int64_t kMaxEpisodesPerChunk = 256;
// Threads may run this far ahead of the sink, which bounds memory.
constexpr int kChunksPerThread = 4;

void check_sums_fit(const Scenario& scenario, const Batch& batch) {
  const std::int64_t max_episodes =
      std::numeric_limits<std::int64_t>::max() / squared(scenario.duration);
  if (batch.first + batch.episodes > max_episodes) {
    throw InputError(fmt::format("at a duration of {} ticks, the limit is {} episodes",
                                 grouped(scenario.duration), grouped(max_episodes)));
  }
}

// A short batch gets short chunks, so that it still spreads over the threads.
std::int64_t chunk_size_of(const Scenario& scenario, std::int64_t episodes, int threads) {
  const std::int64_t actor_ticks = scenario.duration * (std::ssize(scenario.enemies) + 1);
  return std::clamp<std::int64_t>(
      std::min(kActorTicksPerChunk / actor_ticks, episodes / threads / kChunksPerThread), 1,
      kMaxEpisodesPerChunk);
}

}  // namespace

int threads_for(int asked) { return asked > 0 ? asked : platform::processor_count(); }

// Consecutive episodes.
struct WorkerPool::Chunk {
  std::int64_t first = 0;
  std::int64_t end = 0;
  std::vector<Kill> kills;
  std::vector<Incident> incidents;
  std::vector<Result> results;
  // An error is thrown on delivery, so that the earliest is reported with any number of threads.
  std::string error;
  bool is_played = false;
};

struct WorkerPool::Worker {
  Worker(const Scenario& scenario, const LearnedPolicy* policy)
      : recorder(scenario), episode(scenario, recorder) {
    if (policy) episode.use(policy);
  }

  void play(const Batch& batch, Chunk& chunk) {
    for (std::int64_t number = chunk.first; number < chunk.end; ++number) {
      try {
        chunk.results.push_back(recorder.play(episode, batch.seed, number));
      } catch (const InputError& error) {
        chunk.error = fmt::format("in episode {}, {}", number, error.what());
        return;
      }
      chunk.kills.insert(chunk.kills.end(), recorder.kills().begin(), recorder.kills().end());
      chunk.incidents.insert(chunk.incidents.end(), recorder.incidents().begin(),
                             recorder.incidents().end());
    }
  }

  Recorder recorder;
  Episode episode;
};

// Hands chunks out to threads, and delivers them to the sink in order. Whichever thread finds the
// oldest chunk played delivers it, while the others play on.
class WorkerPool::Queue {
 public:
  Queue(const Scenario& scenario, std::int64_t first, std::int64_t episodes, int threads,
        Sink& sink, Observer* observer)
      : scenario_(&scenario),
        sink_(&sink),
        observer_(observer),
        chunk_size_(chunk_size_of(scenario, episodes, threads)),
        max_chunks_(static_cast<std::size_t>(threads) * kChunksPerThread),
        next_(first),
        end_(first + episodes) {}

  // Returns null when there is no more work.
  Chunk* hand_out() {
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, [&] { return next_ == end_ || chunks_.size() < max_chunks_; });
    const std::int64_t end = std::min(next_ + chunk_size_, end_);
    if (next_ < end_ && (!observer_ || observer_->may_hand_out(end)))
      return &chunks_.emplace_back(Chunk{std::exchange(next_, end), end});
    end_ = next_;
    return nullptr;
  }

  // After an exception `is_delivering_` stays set, so that nothing more reaches the sink.
  void hand_in(Chunk& played) {
    std::unique_lock lock(mutex_);
    played.is_played = true;
    if (std::exchange(is_delivering_, true)) return;
    while (!chunks_.empty() && chunks_.front().is_played) {
      const Chunk& chunk = chunks_.front();
      lock.unlock();
      if (!chunk.error.empty()) throw InputError(scenario_->name + ": " + chunk.error);
      sink_->take_incidents(chunk.incidents);
      sink_->take(chunk.kills, chunk.results);
      lock.lock();
      chunks_.pop_front();
      has_room_.notify_all();
    }
    is_delivering_ = false;
  }

  void stop() {
    const std::lock_guard lock(mutex_);
    end_ = next_;
    has_room_.notify_all();
  }

 private:
  const Scenario* scenario_;
  Sink* sink_;
  Observer* observer_;
  std::int64_t chunk_size_;
  std::size_t max_chunks_;

  std::mutex mutex_;
  std::condition_variable has_room_;
  std::int64_t next_;
  std::int64_t end_;
  std::deque<Chunk> chunks_;  // These are handed out, and not yet delivered.
  bool is_delivering_ = false;
};

WorkerPool::WorkerPool(const Scenario& scenario, const LearnedPolicy* policy)
    : scenario_(&scenario), policy_(policy) {}
WorkerPool::~WorkerPool() = default;

void WorkerPool::play(const Batch& batch, Sink& sink, Observer* observer) {
  check_sums_fit(*scenario_, batch);
  const int threads = threads_for(batch.threads);
  workers_.resize(std::max<std::size_t>(workers_.size(), threads));
  sink.expect(batch.first + batch.episodes);
  Queue queue(*scenario_, batch.first, batch.episodes, threads, sink, observer);
  const auto work = [&](int worker) {
    try {
      while (Chunk* chunk = queue.hand_out()) {
        if (!workers_[worker]) workers_[worker] = std::make_unique<Worker>(*scenario_, policy_);
        if (observer) observer->before_chunk(worker, chunk->first);
        workers_[worker]->play(batch, *chunk);
        queue.hand_in(*chunk);
      }
    } catch (...) {
      queue.stop();
      throw;
    }
  };
  std::vector<std::future<void>> others;
  others.reserve(threads);
  // With no launch policy named, work for which the system has no thread left is done at the end.
  for (int worker = 1; worker < threads; ++worker) others.push_back(std::async(work, worker));
  work(0);
  for (std::future<void>& other : others) other.get();
}

Tally WorkerPool::take_tally(int worker) {
  PERIL_ASSERT(workers_[worker]);
  return workers_[worker]->recorder.take_tally();
}

Tally WorkerPool::take_total() {
  Tally total = empty_tally(*scenario_);
  for (const std::unique_ptr<Worker>& worker : workers_) {
    if (worker) total.merge(worker->recorder.take_tally());
  }
  return total;
}

Tally play_batch(const Scenario& scenario, const Batch& batch, Sink& sink) {
  WorkerPool pool(scenario);
  pool.play(batch, sink);
  return pool.take_total();
}

}  // namespace peril
