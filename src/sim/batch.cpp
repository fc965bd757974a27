#include "sim/batch.h"

#include <fmt/core.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <limits>

#include "core/error.h"
#include "core/text.h"

namespace peril {
namespace {

// A chunk is a few milliseconds of play: long enough to hide the hand-over between threads.
constexpr std::int64_t kActorTicksPerChunk = 400'000;
constexpr std::int64_t kMostEpisodesPerChunk = 256;
// How far threads may run ahead of the sink. This is what bounds memory.
constexpr std::size_t kChunksPerThread = 4;

struct Chunk {
  std::int64_t first = 0;
  std::int64_t end = 0;
  std::vector<Kill> kills;
  std::vector<Result> results;
  std::string refusal;
};

void check_sums_fit(const Scenario& scenario, const Batch& batch) {
  const std::int64_t most = std::numeric_limits<std::int64_t>::max() / squared(scenario.duration);
  if (batch.first + batch.episodes > most) {
    throw InputError(fmt::format("at a duration of {} ticks, the limit is {} episodes",
                                 grouped(scenario.duration), grouped(most)));
  }
}

void play_episode(Episode& episode, std::uint64_t seed, std::int64_t number, Chunk& chunk) {
  Tally& tally = episode.tally();
  const auto group = static_cast<int>(number % kGroups);
  episode.start(seed, number);
  while (!episode.over()) {
    episode.advance(limits::kTicks);
    for (const Kill& kill : episode.kills()) {
      chunk.kills.push_back(kill);
      if (kill.hit.on_player)
        ++tally.strata.deaths.to_change(tally.heat.frame.nearest_index(kill.hit.position))[group];
    }
  }
  const Result& result = chunk.results.emplace_back(episode.result());
  tally.strata.add(episode.stays(), episode.world().tick(), group, result.persona,
                   tally.heat.tick_rate);
}

// A refusal waits its turn in the chunk, so that the one reported is the earliest on any thread
// count.
void play_chunk(Episode& episode, std::uint64_t seed, Chunk& chunk) {
  for (std::int64_t number = chunk.first; number < chunk.end; ++number) {
    try {
      play_episode(episode, seed, number, chunk);
    } catch (const InputError& error) {
      chunk.refusal = fmt::format("in episode {}, {}", number, error.what());
      return;
    }
  }
  for (const Kill& kill : chunk.kills) {
    const Culprit by = kill.hit.by.value_or(Culprit{});
    ++episode.tally().kills[{kill.hit.on_player, kill.hit.killer_kind(), by.state, kill.hit.cause}];
  }
}

// Each thread keeps one tally to the end.
class PlainCrew final : public Crew {
 public:
  explicit PlainCrew(const Scenario& scenario) : scenario_(&scenario) {}

  void muster(int threads) override { players_.resize(threads); }

  Episode& player_for(int thread, std::int64_t /*first*/) override {
    if (!players_[thread]) players_[thread] = std::make_unique<Episode>(*scenario_);
    return *players_[thread];
  }

  Tally take_total() {
    std::erase(players_, nullptr);
    Tally total = std::move(players_.front()->tally());
    for (std::size_t i = 1; i < players_.size(); ++i) total.merge(players_[i]->tally());
    return total;
  }

 private:
  const Scenario* scenario_;
  std::vector<std::unique_ptr<Episode>> players_;
};

}  // namespace

Tally play_batch(const Scenario& scenario, const Batch& batch, Sink& sink) {
  PlainCrew crew(scenario);
  play_batch(scenario, batch, crew, sink);
  return crew.take_total();
}

void play_batch(const Scenario& scenario, const Batch& batch, Crew& crew, Sink& sink) {
  check_sums_fit(scenario, batch);
  const int threads = batch.threads > 0 ? batch.threads : tbb::info::default_concurrency();
  const std::int64_t actor_ticks = scenario.duration * (std::ssize(scenario.enemies) + 1);
  const auto chunk_size =
      std::clamp<std::int64_t>(kActorTicksPerChunk / actor_ticks, 1, kMostEpisodesPerChunk);

  crew.muster(threads);
  std::int64_t next = batch.first;
  const std::int64_t end = batch.first + batch.episodes;
  sink.expect(end);
  // Thrown once the pipeline has drained, since oneTBB leaks the chunks of one that is cancelled.
  std::exception_ptr failure;
  std::atomic<bool> has_failed = false;
  const auto deal = [&](tbb::flow_control& flow) {
    const std::int64_t first = std::exchange(next, std::min(next + chunk_size, end));
    if (first == end || has_failed || !crew.takes_on(first, next)) flow.stop();
    return Chunk{first, next};
  };
  const auto play = [&](Chunk chunk) {
    const int thread = tbb::this_task_arena::current_thread_index();
    if (!has_failed) play_chunk(crew.player_for(thread, chunk.first), batch.seed, chunk);
    return chunk;
  };
  const auto hand_over = [&](const Chunk& chunk) {
    if (has_failed) return;
    try {
      if (!chunk.refusal.empty()) throw InputError(scenario.name + ": " + chunk.refusal);
      sink.take(chunk.kills, chunk.results);
    } catch (...) {
      failure = std::current_exception();
      has_failed = true;
    }
  };

  // Without this, oneTBB gives no more threads than there are cores.
  const tbb::global_control allowance(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute([&] {
    tbb::parallel_pipeline(
        threads * kChunksPerThread,
        tbb::make_filter<void, Chunk>(tbb::filter_mode::serial_in_order, deal) &
            tbb::make_filter<Chunk, Chunk>(tbb::filter_mode::parallel, play) &
            tbb::make_filter<Chunk, void>(tbb::filter_mode::serial_in_order, hand_over));
  });

  if (failure) std::rethrow_exception(failure);
}

}  // namespace peril
