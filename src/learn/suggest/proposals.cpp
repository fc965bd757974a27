#include "learn/suggest/proposals.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

namespace peril {
namespace {

constexpr std::size_t kMaxProposals = 30;
constexpr std::size_t kMaxProposalsOfASort = 10;

}  // namespace

Proposals most_promising(Proposals proposals, std::size_t most) {
  std::erase_if(proposals, [](const Proposal& proposal) { return proposal.steps.empty(); });
  std::ranges::stable_sort(proposals, std::greater<>(), &Proposal::promise);
  proposals.resize(std::min(proposals.size(), most));
  return proposals;
}

Proposals all_proposals(const LevelSurvey& survey) {
  Proposals all;
  for (const auto propose :
       {pit_proposals, enemy_proposals, hazard_proposals, aid_proposals, setting_proposals}) {
    Proposals proposals = propose(survey);
    for (Proposal& proposal : proposals) {
      std::erase_if(proposal.steps, [&](const Change& step) { return survey.locks->holds(step); });
      for (Change& step : proposal.steps) step.toll = survey.is_easing ? proposal.promise : 0;
    }
    std::ranges::move(most_promising(std::move(proposals), kMaxProposalsOfASort),
                      std::back_inserter(all));
  }
  return most_promising(std::move(all), kMaxProposals);
}

}  // namespace peril
