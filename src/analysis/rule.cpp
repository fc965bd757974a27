#include "analysis/rule.h"

#include <fmt/core.h>

#include "analysis/phrase.h"

namespace peril {
namespace {

constexpr double kMinReportedScore = 0.005;

std::string score_text(const Estimate& score) {
  const auto percent = [](double share) { return rounded(100 * std::max(0.0, share)); };
  if (score.value < kMinReportedScore) return "none";
  return fmt::format("{}% ({}% to {}%)", percent(score.value), percent(score.low),
                     percent(score.high.value_or(1)));
}

}  // namespace

double Rule::danger_of(FeatureSet features) const {
  double danger = 1;
  for (const Term& term : terms)
    danger *= (features & feature_bit(term.feature)) != 0 ? term.effect.value : 1;
  return danger;
}

std::string Rule::sentence() const {
  if (regions == 0)
    return "There is no general rule: the deaths are too few, or on too little ground, to fit one.";
  const char* tested = levels > 1 ? "levels" : "regions";
  if (terms.empty()) {
    return fmt::format(
        "There is no general rule. On {} left out of its fit, the best one predicts {} of the "
        "differences in danger{}.",
        tested, score_text(score),
        score.value < kMinReportedScore ? "" : ", which is too little or too unsure");
  }
  std::vector<std::string> parts;
  parts.reserve(terms.size());
  for (const Term& term : terms)
    parts.push_back(fmt::format("{} as high {}", phrase::with_interval(term.effect, "times"),
                                kFeatures[term.feature].phrase));
  return fmt::format(
      "Danger is {}{}. Tested on {} that it was not made from, this rule explains {} of the "
      "differences in danger. The shape of the level alone explains {}.",
      phrase::list(parts), terms.size() > 1 ? ", other things being equal" : " as elsewhere",
      tested, score_text(score), score_text(geometry_score));
}

Surface predicted_danger(const Rule& rule, const LevelInfo& level_info) {
  Flood flood(level_info.grid);
  const Cells cells = cells_of(flood.from(level_info.player_starts, Flood::kAnyDistance));
  const std::vector<FeatureSet> features = features_of(level_info, cells);
  double mean = 0;
  for (const FeatureSet set : features)
    mean += rule.danger_of(set) / static_cast<double>(cells.size());
  const int size = level_info.layout().size();
  Surface surface{std::vector<double>(size), std::vector(size, Surface::Evidence::none)};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    surface.values[cells[i]] =
        Rule::kEvenShare + (1 - Rule::kEvenShare) * rule.danger_of(features[i]) / mean;
    surface.evidence[cells[i]] = Surface::Evidence::enough;
  }
  return surface;
}

}  // namespace peril
