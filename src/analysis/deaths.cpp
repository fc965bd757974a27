#include "analysis/deaths.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/assert.h"
#include "core/hash.h"

namespace peril {

Death* DeathSample::add(int cell) {
  PERIL_ASSERT(cell >= 0);
  if (deaths_.size() >= 2 * std::max(capacity_, kept_at_last_thinning_)) thin();
  if (cell >= std::ssize(strata_)) strata_.resize(cell + 1);
  Stratum& stratum = strata_[cell];
  ++stratum.seen;
  const std::uint64_t sort_key = mix64(kGoldenGamma * static_cast<std::uint64_t>(++seen_));
  if (sort_key > stratum.max_key) return nullptr;
  return &deaths_.emplace_back(Death{.cell = cell, .sort_key = sort_key});
}

void DeathSample::thin() {
  const auto kept_at = [&](std::int64_t quota) {
    std::size_t kept = 0;
    for (const Stratum& stratum : strata_) kept += std::min(stratum.seen, quota);
    return kept;
  };
  std::int64_t quota = 1;
  for (auto step = static_cast<std::int64_t>(capacity_); step > 0; step /= 2) {
    while (quota + step <= seen_ && kept_at(quota + step) <= capacity_) quota += step;
  }
  std::ranges::sort(deaths_, {},
                    [](const Death& death) { return std::pair(death.cell, death.sort_key); });
  std::int64_t rank = 0;
  int last_cell = -1;
  std::size_t kept = 0;
  for (const Death& death : deaths_) {
    rank = std::exchange(last_cell, death.cell) == death.cell ? rank + 1 : 1;
    if (rank == quota) strata_[death.cell].max_key = death.sort_key;
    if (rank <= quota) deaths_[kept++] = death;
  }
  deaths_.resize(kept);
  kept_at_last_thinning_ = kept;
}

void DeathSample::finish() {
  thin();
  std::vector<int> kept(strata_.size());
  for (const Death& death : deaths_) ++kept[death.cell];
  for (Death& death : deaths_)
    death.weight = static_cast<double>(strata_[death.cell].seen) / kept[death.cell];
  strata_ = {};
  is_whole_ = std::ssize(deaths_) == seen_;
}

std::vector<KillerShare> killer_shares(std::span<const Death* const> deaths,
                                       const StringTable& strings) {
  std::map<std::pair<std::string, std::string>, std::vector<const Death*>> kinds;
  double total = 0;
  for (const Death* death : deaths) {
    kinds[{strings.text(death->killer), strings.text(death->cause)}].push_back(death);
    total += death->weight;
  }
  std::vector<KillerShare> shares;
  for (auto& [names, members] : kinds) {
    double weight = 0;
    for (const Death* death : members) weight += death->weight;
    const StringId state = most_common(members, &Death::state);
    const bool has_other_states =
        std::erase_if(members, [&](const Death* death) { return death->state != state; }) > 0;
    double in_state = 0;
    for (const Death* death : members) in_state += death->weight;
    std::ranges::sort(members, {},
                      [](const Death* death) { return std::pair(death->tick, death->sort_key); });
    shares.push_back({names.first, 2 * in_state > weight ? strings.text(state) : "", names.second,
                      weight / total, has_other_states, members[members.size() / 2]});
  }
  std::ranges::stable_sort(shares, std::greater<>(), &KillerShare::share);
  return shares;
}

int most_common(std::span<const Death* const> deaths, int Death::* field) {
  PERIL_ASSERT(!deaths.empty());
  std::map<int, double> weights;
  for (const Death* death : deaths) weights[death->*field] += death->weight;
  return std::ranges::max_element(weights, {}, &decltype(weights)::value_type::second)->first;
}

}  // namespace peril
