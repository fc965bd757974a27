#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "analysis/phrase.h"
#include "core/text.h"
#include "learn/edits.h"
#include "learn/suggest/proposals.h"
#include "learn/suggest/terrain_edits.h"
#include "validate/explain.h"

namespace peril {
namespace {

// A larger hazard is scenery or the level's edge, such as an area that catches falls.
constexpr std::int64_t kLargestHazard = 16;  // cells
constexpr std::array<std::size_t, 6> kPiecesRemoved{1, 2, 3, 5, 8, 12};
constexpr int kShrinkingSteps = 20;  // A hazard shrinks in this many equal steps.
constexpr std::size_t kMaxPatches = 6;
constexpr std::size_t kMostHazardsAdded = 6;
constexpr int kHazardMoveReach = 4;  // cells
constexpr int kGapBetweenAdded = 3;  // cells
constexpr double kSizeOfAHazardChange = 1;
constexpr double kSizeOfAHazardPiece = 0.5;
constexpr double kSizeOfANewHazard = 1.5;
constexpr double kPromiseOfAHazardMove = 0.5;  // beside that of removing it
constexpr double kPromiseOfNewHazards = 0.25;

// A thing that hurts, or one cell of hazard terrain.
struct HazardPiece {
  Box box;
  Cell cell;
  const Prop* prop = nullptr;
  double toll = 0;
};

using Patch = std::vector<HazardPiece>;

class HazardProposer {
 public:
  explicit HazardProposer(const LevelSurvey& survey) : survey_(&survey), layout_(&survey.layout()) {
    const auto add = [&](const Box& box, const Prop* prop) {
      const Vec size = box.high - box.low;
      const Vec cell = layout_->cell_size();
      if (std::int64_t{size.x} * size.y > kLargestHazard * cell.x * cell.y ||
          survey.locks->holds(box) || (prop && survey.locks->holds(name_of(*prop))))
        return;
      Box swept = box;
      for (const Vec offset : prop ? prop->path.round() : std::vector<Vec>())
        swept = swept.joined(box.moved(offset));
      pieces_.push_back({box, layout_->nearest_cell(box.centre()), prop,
                         survey.toll_in(swept.grown(survey.scenario().player.def.half))});
    };
    for (const Prop& prop : survey.scenario().world_def.props) {
      if (prop.damage > 0 && !prop.boxes.empty()) add(bounds_of(prop.boxes), &prop);
    }
    for (int index = 0; index < layout_->size(); ++index) {
      if (const Cell cell = layout_->cell_at(index); survey.grid().is(cell, kHazard))
        add(layout_->box(cell), nullptr);
    }
    std::ranges::stable_sort(pieces_, std::greater<>(), &HazardPiece::toll);
  }

  Proposals easier() const {
    Proposals proposals;
    for (const Patch& patch : patches()) {
      Box bounds = patch.front().box;
      for (const HazardPiece& piece : patch) bounds = bounds.joined(piece.box);
      const double toll = std::max(
          patch.front().toll, survey_->toll_in(bounds.grown(survey_->scenario().player.def.half)));
      Proposal& removals = proposals.emplace_back(
          Proposal{patch.size() == 1 ? shrinkings(patch.front()) : std::vector<Change>(), toll});
      for (const std::size_t count : kPiecesRemoved) {
        removals.steps.push_back(removal(std::span(patch).first(std::min(count, patch.size()))));
        if (count >= patch.size()) break;
      }
      proposals.push_back({moves(patch.front()), kPromiseOfAHazardMove * patch.front().toll});
    }
    return proposals;
  }

  Proposals harder() const {
    const auto standing = std::ranges::find_if(
        pieces_, [&](const HazardPiece& piece) { return !survey_->grid().is(piece.cell, kSolid); });
    if (standing == pieces_.end()) return {};
    return {{additions(*standing), kPromiseOfNewHazards},
            {moves(pieces_.back()), kPromiseOfAHazardMove * kPromiseOfNewHazards}};
  }

 private:
  const std::string& name_of(const Prop& prop) const { return survey_->scenario().text(prop.name); }

  std::string text_for(const HazardPiece& piece) const {
    return piece.prop ? name_at(name_of(*piece.prop), piece.box.centre())
                      : "the hazard tile at " + place_text(piece.box.centre());
  }

  // A patch grows from the worst piece that is left, always by the worst that touches it.
  std::vector<Patch> patches() const {
    std::vector<Patch> all;
    for (Patch left = pieces_;
         !left.empty() && left.front().toll > 0 && all.size() < kMaxPatches;) {
      Patch& patch = all.emplace_back();
      const auto touches = [&](const HazardPiece& other) {
        return std::ranges::any_of(patch, [&](const HazardPiece& piece) {
          return !piece.prop == !other.prop &&
                 piece.box.grown({kPixel, kPixel}).overlaps(other.box);
        });
      };
      for (auto next = left.begin(); next != left.end() && patch.size() < kPiecesRemoved.back();
           next = std::ranges::find_if(left, touches)) {
        patch.push_back(*next);
        left.erase(next);
      }
    }
    return all;
  }

  // A hazard that is a wall, or is set into a floor, gives way to more of that.
  std::optional<Cell> replacement_for(Cell cell) const {
    const Grid& grid = survey_->grid();
    const auto ends_at_wall = [&](int side) {
      Cell end = cell;
      while (layout_->contains(end) && grid.is(end, kHazard)) end.x += side;
      return grid.is(end, kSolid);
    };
    const bool is_set_in = survey_->is_side_view() && ends_at_wall(-1) && ends_at_wall(1);
    return nearest_of(*survey_, cell, is_set_in || grid.is(cell, kSolid) ? kSolid : Terrain{0});
  }

  // Whether a tile of the level, and no object or coordinates, placed the thing.
  bool is_tile(const HazardPiece& piece) const {
    const Vec first = layout_->origin();
    const Vec side = layout_->cell_size();
    const std::string& name = name_of(*piece.prop);
    return !object_placing(*survey_->loaded, name) &&
           name.ends_with(fmt::format("#{}_{}", piece.cell.x + first.x / side.x,
                                      piece.cell.y + first.y / side.y));
  }

  Change removal(std::span<const HazardPiece> pieces) const {
    const std::int64_t count = std::ssize(pieces);
    Change change{Change::Kind::remove_hazard,
                  "remove " + text_for(pieces.front()) +
                      (count > 1 ? fmt::format(" and {} more beside it", count - 1) : ""),
                  kSizeOfAHazardChange + kSizeOfAHazardPiece * static_cast<double>(count)};
    Repaints repaints;
    for (const HazardPiece& piece : pieces) {
      if (piece.prop) change.subjects.push_back(name_of(*piece.prop));
      if (const auto source = replacement_for(piece.cell))
        repaints.emplace_back(*source, piece.cell);
    }
    if (!pieces.front().prop) return with_repaints(std::move(change), *survey_, repaints);
    for (const HazardPiece& piece : pieces) {
      change.areas.push_back(piece.box);
      Ways& ways = change.parts.emplace_back(
          ways_to_remove(*survey_->loaded, "things", name_of(*piece.prop)));
      if (const auto source = replacement_for(piece.cell); source && is_tile(piece))
        ways.insert(ways.begin(), repainting(*survey_, {{*source, piece.cell}}));
    }
    change.took_effect = [names = change.subjects](const Scenario& /*before*/,
                                                   const Scenario& edited) {
      return std::ranges::none_of(edited.world_def.props, [&](const Prop& prop) {
        return std::ranges::count(names, edited.text(prop.name)) > 0;
      });
    };
    return change;
  }

  // A hazard shrinks about its middle, along its longer side.
  std::vector<Change> shrinkings(const HazardPiece& piece) const {
    if (!piece.prop || is_tile(piece) || piece.prop->boxes.size() > 1) return {};
    const std::string& name = name_of(*piece.prop);
    const Vec whole = piece.box.high - piece.box.low;
    Fixed Vec::* const side = whole.x >= whole.y ? &Vec::x : &Vec::y;
    std::vector<Change> steps;
    for (int step = 1; step < kShrinkingSteps; ++step) {
      Vec cut;
      cut.*side = whole.*side / (2 * kShrinkingSteps) * step / kPixel * kPixel;
      const Box box{piece.box.low + cut, piece.box.high - cut};
      const Vec size = box.high - box.low;
      if (cut == Vec{} || (!steps.empty() && steps.back().areas.back().low == box.low)) continue;
      Ways ways;
      const Object* object = object_placing(*survey_->loaded, name);
      if (object && links_to(*survey_->loaded, object->id) == 0) {
        ways.push_back({[id = object->id, cut, size](LevelEditor& level) {
          level.copy(id, in_pixels(cut), in_pixels(size));
          level.remove(id);
        }});
      }
      ways.push_back(overriding(name, nested({"size"}, pixels_json(size))));
      steps.push_back({Change::Kind::shrink_hazard,
                       fmt::format("shorten {} from {} px to {}", text_for(piece),
                                   to_pixels(whole.*side), to_pixels(size.*side)),
                       kSizeOfAHazardChange + kSizeOfAHazardPiece * step / kShrinkingSteps,
                       {name},
                       {piece.box, box},
                       {ways},
                       [box](const Scenario& /*before*/, const Scenario& edited) {
                         return std::ranges::any_of(edited.world_def.props, [&](const Prop& prop) {
                           return prop.damage > 0 && prop.boxes.size() == 1 &&
                                  prop.boxes.front().low == box.low &&
                                  prop.boxes.front().high == box.high;
                         });
                       }});
    }
    return steps;
  }

  // Returns the free ground with the most traffic, or with the least where the level must get
  // easier.
  std::optional<Cell> extreme_ground(const CellRange& range, const std::vector<Cell>& taken) const {
    std::optional<Cell> best;
    double most = 0;
    for (int y = range.first.y; y <= range.last.y; ++y) {
      for (int x = range.first.x; x <= range.last.x; ++x) {
        const auto is_near = [&](Cell other) {
          return std::max(std::abs(other.x - x), std::abs(other.y - y)) < kGapBetweenAdded;
        };
        const double traffic = survey_->traffic_at({x, y});
        const double score = survey_->is_easing ? 1 - traffic : traffic;
        if (score <= most || !survey_->is_free_ground({x, y}) ||
            survey_->influence->is_protected(layout_->index({x, y})) ||
            survey_->locks->holds(layout_->box({x, y})) || std::ranges::any_of(taken, is_near))
          continue;
        best = Cell{x, y};
        most = score;
      }
    }
    return best;
  }

  Vec shift_to(const HazardPiece& piece, Cell cell) const {
    return survey_->centre_of(cell) - survey_->centre_of(piece.cell);
  }

  std::vector<Change> moves(const HazardPiece& piece) const {
    const std::optional<Cell> to =
        extreme_ground(layout_->cells_around(piece.cell, {kHazardMoveReach, kHazardMoveReach}), {});
    const std::optional<Cell> source = replacement_for(piece.cell);
    if (!to || !source || survey_->grid().is(piece.cell, kSolid)) return {};
    Change change{Change::Kind::move_hazard,
                  fmt::format("move {} to {}", text_for(piece),
                              place_text(piece.box.centre() + shift_to(piece, *to))),
                  kSizeOfAHazardChange + kSizeOfAHazardPiece / 2};
    const Repaints repaints{{piece.cell, *to}, {*source, piece.cell}};
    if (!piece.prop) return {with_repaints(std::move(change), *survey_, repaints)};
    change.subjects = {name_of(*piece.prop)};
    change.areas = {piece.box, piece.box.moved(shift_to(piece, *to))};
    change.parts = {ways_to_move(*survey_->loaded, name_of(*piece.prop), shift_to(piece, *to))};
    if (is_tile(piece))
      change.parts.front().insert(change.parts.front().begin(), repainting(*survey_, repaints));
    return {change};
  }

  Ways ways_to_add(const HazardPiece& piece, Cell cell) const {
    const LoadedScenario& loaded = *survey_->loaded;
    const std::string& name = name_of(*piece.prop);
    const Vec by = shift_to(piece, cell);
    Ways ways;
    if (is_tile(piece)) ways.push_back(repainting(*survey_, {{piece.cell, cell}}));
    if (const Object* object = object_placing(loaded, name)) ways.push_back(copying(*object, by));
    Value entry = entry_placing(loaded, "things", name);
    entry.erase("id");
    entry.set("at", pixels_json(piece.box.centre() + by));
    entry.set("size", pixels_json(piece.box.high - piece.box.low));
    const std::string stem = fmt::format("{}_{}_{}", entry_of(name), cell.x, cell.y);
    ways.push_back(adding_entry(loaded, "things", stem, entry));
    return ways;
  }

  std::vector<Change> additions(const HazardPiece& piece) const {
    std::vector<Change> steps;
    std::vector<Cell> cells;
    while (cells.size() < kMostHazardsAdded) {
      const std::optional<Cell> next =
          extreme_ground({{}, {layout_->width() - 1, layout_->height() - 1}}, cells);
      if (!next) break;
      cells.push_back(*next);
      Change change{.kind = Change::Kind::add_hazard,
                    .size = kSizeOfANewHazard * static_cast<double>(cells.size())};
      std::vector<std::string> places;
      Repaints repaints;
      for (const Cell cell : cells) {
        places.push_back(place_text(survey_->centre_of(cell)));
        repaints.emplace_back(piece.cell, cell);
        if (!piece.prop) continue;
        change.subjects = {name_of(*piece.prop)};
        change.areas.push_back(piece.box.moved(shift_to(piece, cell)));
        change.parts.push_back(ways_to_add(piece, cell));
      }
      change.text =
          fmt::format("copy {} to {}", text_for(piece), phrase::list(places, kMostHazardsAdded));
      change.took_effect = [more = cells.size()](const Scenario& before, const Scenario& after) {
        return after.world_def.props.size() == before.world_def.props.size() + more;
      };
      steps.push_back(piece.prop ? change : with_repaints(change, *survey_, repaints));
    }
    return steps;
  }

  const LevelSurvey* survey_;
  const GridLayout* layout_;
  Patch pieces_;  // The worst is first.
};

}  // namespace

Proposals hazard_proposals(const LevelSurvey& survey) {
  const HazardProposer proposer(survey);
  return survey.is_easing ? proposer.easier() : proposer.harder();
}

}  // namespace peril
