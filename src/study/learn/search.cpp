#include "study/learn/search.h"

#include <numeric>
#include <utility>

#include "core/text.h"
#include "study/learn/candidates.h"

namespace peril {
namespace {

constexpr std::int64_t kMappingEpisodes = 200;
constexpr std::int64_t kConfirmingEpisodes = 300;
// Old counts are divided by this in each round.
constexpr int kFading = 2;
// It stops after this many rounds in a row with no gain.
constexpr int kPatience = 2;
// How many times, in a round, one enemy's orders are searched; and the most for the same enemy.
constexpr int kTurnsPerRound = 6;
constexpr int kMostTurnsEach = 3;

// A race plays all its candidates a little, and the best few more.
struct RaceStage {
  std::int64_t episodes;
  std::size_t survivors;
};
constexpr std::array<RaceStage, 3> kStages{{{12, 4}, {24, 2}, {48, 0}}};

enum class Purpose : std::uint8_t { mapping, racing, confirming, drawing, adapting };

void fade_into(Counts& old, const Counts& fresh) {
  old.resize(fresh.size());
  for (std::size_t i = 0; i < old.size(); ++i) old[i] = old[i] / kFading + fresh[i];
}

// The health that the player loses in a tick, with a death as a whole life more. It tells
// candidates apart even where deaths are rare. A death just after spawning earns nothing, or the
// search would press up against the sanctuary.
struct Score {
  std::int64_t harm = 0;
  std::int64_t ticks = 0;

  void add(const Result& result, const Scenario& scenario) {
    const Measures& measures = result.measures;
    const std::int64_t unfair = scenario.keep_off == 0 ? 0 : measures[Measure::spawn_deaths];
    harm += (measures[Measure::deaths] - 2 * unfair) * scenario.player.build.health +
            measures[Measure::damage];
    ticks += result.measures[Measure::ticks];
  }
  double value() const { return static_cast<double>(harm) / static_cast<double>(ticks); }
};

// Once the player has adapted, each candidate meets a newcomer too. Otherwise the enemies would
// follow the player's latest way, and leave the plain one open.
std::vector<std::vector<Result>> play(Tryouts& tryouts, std::span<const Lessons* const> field,
                                      std::uint64_t seed, std::int64_t episodes,
                                      std::int64_t first = 0) {
  std::vector<std::vector<Result>> results = tryouts.play(field, seed, episodes, first);
  for (std::size_t i = 0; i < field.size() && field[i]->dread; ++i) {
    const Lessons fearless{field[i]->lore, field[i]->orders};
    const Lessons* one = &fearless;
    std::ranges::move(tryouts.play({&one, 1}, seed + 1, episodes, first).front(),
                      std::back_inserter(results[i]));
  }
  return results;
}

// The first candidate holds the title: it stays in to the end, and wins a tie.
Lessons race(Tryouts& tryouts, std::vector<Lessons> candidates, std::uint64_t seed) {
  if (candidates.size() == 1) return candidates.front();
  std::vector<Score> scores(candidates.size());
  std::vector<std::size_t> running(candidates.size());
  std::iota(running.begin(), running.end(), 0);
  const auto value = [&](std::size_t index) { return scores[index].value(); };
  std::int64_t played = 0;
  for (const auto [episodes, survivors] : kStages) {
    std::vector<const Lessons*> field;
    field.reserve(running.size());
    for (const std::size_t index : running) field.push_back(&candidates[index]);
    const auto results = play(tryouts, field, seed, episodes, played);
    played += episodes;
    for (std::size_t i = 0; i < running.size(); ++i) {
      for (const Result& result : results[i]) scores[running[i]].add(result, tryouts.scenario());
    }
    std::ranges::stable_sort(running.begin() + 1, running.end(), std::greater<>(), value);
    if (survivors > 0) running.resize(std::min(running.size(), survivors + 1));
  }
  return candidates[*std::ranges::max_element(running, {}, value)];
}

class Searcher {
 public:
  Searcher(Tryouts& tryouts, const SearchPlan& plan)
      : tryouts_(&tryouts), scenario_(&tryouts.scenario()), plan_(&plan) {}

  Search run() {
    best_.lessons = no_lessons(*scenario_);
    map(false);
    best_.evidence = plan_->lens(evidence_);
    for (int idle = 0; idle < kPatience && round_ < plan_->most_rounds;) {
      ++round_;
      Knowledge challenger = improved();
      const bool helps = is_better(challenger.lessons);
      if (helps) best_ = std::move(challenger);
      if (helps && plan_->player_adapts)
        adapt_player(*tryouts_, best_, seed_for(Purpose::adapting), 1);
      idle = helps ? 0 : idle + 1;
      map(helps);
    }
    return {std::move(best_), std::move(rounds_)};
  }

 private:
  std::uint64_t seed_for(Purpose purpose, int turn = 0) const {
    return hashed(plan_->seed, purpose, round_, turn);
  }

  void map(bool changed) {
    Tryouts::Mapped mapped =
        tryouts_->map(best_.lessons, seed_for(Purpose::mapping), kMappingEpisodes);
    if (round_ == 0) {
      evidence_ = std::move(mapped.heat);
    } else {
      for (const HeatLayer& layer : kHeatLayers)
        fade_into(evidence_.*layer.counts, mapped.heat.*layer.counts);
    }
    rounds_.push_back({round_, changed, deaths_per_minute(*scenario_, mapped.results).estimate});
    plan_->on_round(rounds_.back());
  }

  Knowledge improved() {
    Knowledge next{best_.lessons, plan_->lens(evidence_), best_.avoided_deaths};
    Lessons& leader = next.lessons;
    leader.lore = lore_of(*scenario_, next.evidence);
    Candidates candidates(*scenario_, *leader.lore, Random(seed_for(Purpose::drawing)),
                          plan_->explores);
    leader = race(*tryouts_, candidates.for_team(leader), seed_for(Purpose::racing));

    const std::vector<int> learners = candidates.learners();
    const auto count = static_cast<int>(learners.size());
    for (int turn = 1; turn <= std::min(kTurnsPerRound, count * kMostTurnsEach); ++turn) {
      leader = race(*tryouts_, candidates.for_enemy(leader, learners[turns_taken_++ % count]),
                    seed_for(Purpose::racing, turn));
    }
    return next;
  }

  bool is_better(const Lessons& challenger) {
    const std::array both{&std::as_const(best_.lessons), &challenger};
    const auto results = play(*tryouts_, both, seed_for(Purpose::confirming), kConfirmingEpisodes);
    const MetricChange change =
        changes_of({deaths_per_minute(*scenario_, results[0])}, results[0], results[1], true)
            .front();
    return change.is_clear() && change.after > change.before;
  }

  Tryouts* tryouts_;
  const Scenario* scenario_;
  const SearchPlan* plan_;
  Knowledge best_;
  Heat evidence_;
  std::vector<Round> rounds_;
  int round_ = 0;
  int turns_taken_ = 0;
};

// More wins, and of equal wins, fewer deaths a minute.
std::pair<std::int64_t, double> success_of(const Scenario& scenario,
                                           std::span<const Result> results) {
  return {std::ranges::count(results, 1,
                             [](const Result& result) { return result.measures[Measure::won]; }),
          -deaths_per_minute(scenario, results).estimate.value};
}

}  // namespace

Search search(Tryouts& tryouts, const SearchPlan& plan) { return Searcher(tryouts, plan).run(); }

void adapt_player(Tryouts& tryouts, Knowledge& knowledge, std::uint64_t seed, int most_rounds) {
  const Scenario& scenario = tryouts.scenario();
  const Grid grid = scenario.stage.open_grid();
  Counts deaths = knowledge.avoided_deaths;
  for (int round = 0; round < most_rounds; ++round) {
    const std::uint64_t mapping = hashed(seed, Purpose::mapping, round);
    fade_into(deaths, tryouts.map(knowledge.lessons, mapping, kMappingEpisodes).heat.player_deaths);
    Lessons wiser = knowledge.lessons;
    wiser.dread = std::make_shared<const std::vector<Share>>(dread_of(deaths, grid));
    const std::array both{&std::as_const(knowledge.lessons), &std::as_const(wiser)};
    const auto results =
        tryouts.play(both, hashed(seed, Purpose::confirming, round), kMappingEpisodes);
    if (success_of(scenario, results[1]) <= success_of(scenario, results[0])) return;
    knowledge.lessons = std::move(wiser);
    knowledge.avoided_deaths = deaths;
  }
}

Metric deaths_per_minute(const Scenario& scenario, std::span<const Result> results) {
  const std::vector<Metric> metrics =
      metrics_of(scenario, moments_of(results, scenario.goal.size()));
  return metrics[index_named(metrics, "deaths_per_minute")];
}

}  // namespace peril
