#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "core/text.h"
#include "learn/suggest/proposals.h"
#include "learn/suggest/terrain_edits.h"
#include "validate/explain.h"
#include "validate/validate.h"

namespace peril {
namespace {

constexpr int kWidestPit = 16;         // cells; anything wider is the void beside the level
constexpr int kMostNarrowing = 5;      // cells
constexpr int kMostWidening = 3;       // cells
constexpr int kNarrowestForLedge = 3;  // cells
constexpr int kLongestLedge = 2;       // cells
constexpr double kSizeOfATile = 0.5;
constexpr double kSizeOfReshaping = 0.5;
constexpr double kSizeOfALedge = 1.5;
constexpr double kPromiseOfALedge = 0.7;  // beside that of narrowing the same pit
constexpr double kPromiseOfWidening = 0.2;

// A deadly gap beside a floor, in a side view.
struct Pit {
  Cell bank;     // This is the floor's last cell.
  int side = 1;  // The pit lies this way along x.
  int width = 0;

  // Column 0 is the bank's, and 1 the pit's first.
  Cell cell(int column, int depth = 0) const { return {bank.x + side * column, bank.y + depth}; }
  bool overlaps(const Pit& other) const {
    const auto [left, right] = std::minmax({cell(1).x, cell(width).x});
    return std::max(other.cell(1).x, other.cell(other.width).x) >= left &&
           std::min(other.cell(1).x, other.cell(other.width).x) <= right;
  }
};

class PitProposer {
 public:
  explicit PitProposer(const LevelSurvey& survey) : survey_(&survey), grid_(&survey.grid()) {}

  Proposals propose() const {
    Proposals proposals;
    for (const Pit& pit : pits()) {
      if (!survey_->is_easing) {
        const double use = std::min(1.0, traffic_over(pit) / pit.width * kWidestPit);
        proposals.push_back({widenings(pit), toll_of(pit) + kPromiseOfWidening * use});
        continue;
      }
      const double promise = toll_of(pit);
      if (promise == 0) continue;
      proposals.push_back({narrowings(pit), promise});
      proposals.push_back({ledges(pit), kPromiseOfALedge * promise});
    }
    return proposals;
  }

 private:
  bool is_floor(Cell cell) const {
    return grid_->layout().contains(cell) && grid_->is(cell, kSolid | kOneWay) &&
           !grid_->is(cell, kHazard | kDoor);
  }

  bool hurts(Cell cell) const {
    const WorldDef& world_def = survey_->scenario().world_def;
    bool has_hazard = grid_->is(cell, kHazard);
    world_def.prop_index.for_each_at(Box::around(survey_->centre_of(cell), {1, 1}), [&](int prop) {
      has_hazard = has_hazard || world_def.props[prop].damage > 0;
    });
    return has_hazard;
  }

  bool is_deadly_drop(Cell cell) const {
    if (!grid_->layout().contains(cell) || is_floor(cell - Cell{0, 1})) return false;
    for (; cell.y < grid_->layout().height(); ++cell.y) {
      if (hurts(cell)) return true;
      if (is_floor(cell)) return false;
    }
    return true;
  }

  double traffic_over(const Pit& pit) const {
    constexpr int kJumpCells = 5;
    double traffic = 0;
    for (int column = 0; column <= pit.width; ++column) {
      for (int height = 1; height <= kJumpCells; ++height)
        traffic += survey_->traffic_at(pit.cell(column, -height));
    }
    return traffic;
  }

  double toll_of(const Pit& pit) const {
    const GridLayout& layout = grid_->layout();
    return survey_->toll_in(layout.box(pit.cell(1, -1))
                                .joined(layout.box({pit.cell(pit.width).x, layout.height() - 1})));
  }

  // Of the banks around one gap, that on which the player stands most is kept, and the lowest.
  std::vector<Pit> pits() const {
    const Scenario& scenario = survey_->scenario();
    std::set<int> floors;
    for (const Foothold& foothold : footholds(scenario)) {
      floors.insert(grid_->layout().nearest_index(foothold.position +
                                                  Vec{0, scenario.player.def.half.y + kPixel}));
    }
    std::vector<Pit> all;
    for (const int floor : floors) {
      for (const int side : {1, -1}) {
        Pit pit{grid_->layout().cell_at(floor), side};
        while (pit.width <= kWidestPit && is_deadly_drop(pit.cell(pit.width + 1))) ++pit.width;
        if (is_floor(pit.bank) && pit.width > 0 && pit.width <= kWidestPit &&
            grid_->layout().contains(pit.cell(pit.width + 1)))
          all.push_back(pit);
      }
    }
    std::ranges::stable_sort(all, std::greater<>(),
                             [&](const Pit& pit) { return survey_->traffic_at(pit.cell(0, -1)); });
    std::vector<Pit> kept;
    for (const Pit& pit : all) {
      const auto is_beside = [&](const Pit& other) { return other.overlaps(pit); };
      const auto is_lower = [&](const Pit& other) {
        return is_beside(other) && other.bank.y > pit.bank.y;
      };
      const auto is_no_higher = [&](const Pit& other) {
        return is_beside(other) && other.bank.y + 1 >= pit.bank.y;
      };
      if (std::ranges::none_of(kept, is_beside) ||
          (std::ranges::none_of(all, is_lower) && std::ranges::none_of(kept, is_no_higher)))
        kept.push_back(pit);
    }
    return kept;
  }

  // Counts the rows of the bank that rise above the pit's bottom.
  int depth_of(const Pit& pit) const {
    int depth = 1;
    while (is_floor(pit.cell(0, depth)) && !is_floor(pit.cell(1, depth))) ++depth;
    return depth;
  }

  bool is_flat(const Pit& pit, int column) const {
    return is_floor(pit.cell(column)) && survey_->is_empty(pit.cell(column, -1));
  }

  // The bank's edge moves as a whole, so that its art stays an edge.
  Change with_edge_moved(const Pit& pit, int by) const {
    Repaints repaints;
    for (int depth = 0; depth < depth_of(pit); ++depth) {
      const int inside = is_flat(pit, -1) && is_floor(pit.cell(-1, depth)) ? -1 : 0;
      for (int column = std::min(0, by); column <= std::max(0, by); ++column) {
        const int source = column == by ? 0 : (by > 0 ? inside : 1);
        if (source != column && is_floor(pit.cell(column, depth)) == (column <= 0))
          repaints.emplace_back(pit.cell(source, depth), pit.cell(column, depth));
      }
    }
    const std::string name = "the pit at " + place_text(survey_->centre_of(pit.cell(1)));
    return with_repaints(
        {by > 0 ? Change::Kind::narrow_pit : Change::Kind::widen_pit,
         by == pit.width ? "fill " + name
                         : fmt::format("{} {} from {} to {}", by > 0 ? "narrow" : "widen", name,
                                       counted(pit.width, "tile"), pit.width - by),
         kSizeOfReshaping + kSizeOfATile * std::abs(by)},
        *survey_, repaints);
  }

  std::vector<Change> narrowings(const Pit& pit) const {
    std::vector<Change> steps;
    for (int by = 1; by <= std::min(pit.width, kMostNarrowing); ++by)
      steps.push_back(with_edge_moved(pit, by));
    return steps;
  }

  std::vector<Change> widenings(const Pit& pit) const {
    std::vector<Change> steps;
    for (int by = 1; by <= kMostWidening && is_flat(pit, 1 - by) && is_flat(pit, -by); ++by)
      steps.push_back(with_edge_moved(pit, -by));
    return steps;
  }

  std::vector<Change> ledges(const Pit& pit) const {
    std::vector<Change> steps;
    for (int length = 1; length <= kLongestLedge && length + kNarrowestForLedge - 1 <= pit.width;
         ++length) {
      const int first = (pit.width - length) / 2 + 1;
      Repaints repaints;
      for (int column = first; column < first + length; ++column)
        repaints.emplace_back(pit.bank, pit.cell(column));
      steps.push_back(with_repaints(
          {Change::Kind::add_ledge,
           fmt::format("add a ledge of {} at {}, in the middle of the pit", counted(length, "tile"),
                       place_text(survey_->centre_of(pit.cell(first)))),
           kSizeOfALedge + kSizeOfATile * length},
          *survey_, repaints));
    }
    return steps;
  }

  const LevelSurvey* survey_;
  const Grid* grid_;
};

}  // namespace

Proposals pit_proposals(const LevelSurvey& survey) {
  return survey.is_side_view() ? PitProposer(survey).propose() : Proposals();
}

}  // namespace peril
