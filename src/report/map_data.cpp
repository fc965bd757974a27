#include "report/map_data.h"

#include <array>
#include <cmath>
#include <map>

#include "core/assert.h"
#include "files/encoding.h"
#include "store/inputs.h"
#include "store/summary.h"

namespace peril {
namespace {

using Evidence = Surface::Evidence;

constexpr std::size_t kMaxLayerBytes = 1'200'000;
// This lower bound rules out a block size before any of its layers is encoded.
constexpr std::size_t kMinBytesPerCell = 16;
constexpr int kMaxTerrainCells = 300'000;
constexpr std::size_t kMaxMarks = 1000;
constexpr std::size_t kMaxMarkCorners = 6000;
constexpr std::size_t kMaxShapeCorners = 40'000;
constexpr std::size_t kCornersPerShape = 2;  // A shape's own JSON takes about as much room.
constexpr std::size_t kMaxPlaceCells = 1500;
constexpr std::size_t kMaxNames = 60;
// These are in the order of Heatmap::Source.
constexpr std::array kSourceNames{"none", "danger", "deaths", "killers", "exposure"};

Value pair_of(Point point) { return Value::list({point.x, point.y}); }
Value pair_of(Vec point) { return pair_of(Point{to_pixels(point.x), to_pixels(point.y)}); }

int blocks_along(int cells, int block) { return (cells + block - 1) / block; }

// Divides the map into square blocks of cells, and lists those in which some layer has a value.
class CellBlocks {
 public:
  CellBlocks(const MapView& view, int side) : layout_(view.level_info.layout()), side_(side) {
    std::vector<bool> is_known(static_cast<std::size_t>(columns()) *
                               blocks_along(layout_.height(), side));
    for (const Heatmap& layer : view.layers) {
      for (int cell = 0; cell < layout_.size(); ++cell) {
        if (layer.surface.evidence[cell] != Evidence::none) is_known[block_of(cell)] = true;
      }
    }
    for (int block = 0; block < std::ssize(is_known); ++block) {
      if (is_known[block]) known_.push_back(block);
    }
  }

  int side() const { return side_; }
  int columns() const { return blocks_along(layout_.width(), side_); }
  const std::vector<int>& known() const { return known_; }
  std::int64_t index_of(int cell) const {
    return std::ranges::lower_bound(known_, block_of(cell)) - known_.begin();
  }

  Cells cells_in(int block) const {
    const Cell first{block % columns() * side_, block / columns() * side_};
    Cells cells;
    for (int y = first.y; y < std::min(first.y + side_, layout_.height()); ++y) {
      for (int x = first.x; x < std::min(first.x + side_, layout_.width()); ++x)
        cells.push_back(layout_.index({x, y}));
    }
    return cells;
  }

 private:
  int block_of(int index) const {
    const Cell cell = layout_.cell_at(index);
    return cell.y / side_ * columns() + cell.x / side_;
  }

  GridLayout layout_;
  int side_;
  std::vector<int> known_;
};

// Merges the cells of one block that have a value in the layer.
Estimate merged_value(const Heatmap& layer, const Cells& cells) {
  PERIL_ASSERT(!cells.empty());
  if (layer.danger && cells.size() == 1) return layer.danger->cell_estimate(cells.front());
  double sum = 0;
  double weights = 0;
  double extreme = 0;
  for (const int cell : cells) {
    const double value = layer.surface.values[cell];
    const double weight = layer.danger ? layer.danger->exposure(cell) : 1;
    sum += weight * value;
    weights += weight;
    if (std::abs(value) > std::abs(extreme)) extreme = value;
  }
  if (layer.kind == Heatmap::Kind::counts) return {sum};
  if (layer.kind == Heatmap::Kind::change || weights == 0) return {extreme};
  if (!layer.danger) return {sum / weights};
  const Estimate own = layer.danger->estimate(layer.danger->rate_of(cells));
  return {std::clamp(sum / weights, own.low, own.high.value_or(own.low)), own.low, own.high};
}

Value layer_data(const Heatmap& layer, const CellBlocks& blocks, std::size_t& bytes) {
  PackedNumbers values;
  PackedNumbers low;
  PackedNumbers high;
  PackedNumbers thin;
  const std::vector<Evidence>& evidence = layer.surface.evidence;
  for (std::size_t index = 0; index < blocks.known().size(); ++index) {
    Cells cells = blocks.cells_in(blocks.known()[index]);
    std::erase_if(cells, [&](int cell) { return evidence[cell] == Evidence::none; });
    const Estimate estimate = cells.empty() ? Estimate() : merged_value(layer, cells);
    cells.empty() ? values.add_missing() : values.add(estimate.value);
    if (!layer.danger) continue;
    estimate.high ? low.add(estimate.low) : low.add_missing();
    estimate.high ? high.add(*estimate.high) : high.add_missing();
    if (!cells.empty() &&
        std::ranges::all_of(cells, [&](int cell) { return evidence[cell] == Evidence::thin; }))
      thin.add(static_cast<double>(index));
  }
  bytes += values.size() + low.size() + high.size() + thin.size();
  return Value::object({{"id", layer.id},
                        {"title", layer.title},
                        {"unit", layer.unit},
                        {"unknown", layer.unknown},
                        {"advice", layer.advice},
                        {"source", kSourceNames[static_cast<std::size_t>(layer.source)]},
                        {"scaleGroup", layer.scale_group},
                        {"isBefore", layer.is_before},
                        {"isChange", layer.kind == Heatmap::Kind::change},
                        {"values", values.value()},
                        {"low", low.value()},
                        {"high", high.value()},
                        {"thin", thin.value()}});
}

Value exposure_data(const MapView& view, const CellBlocks& blocks, std::size_t& bytes) {
  Value slices = Value::list();
  if (!view.exposure) return slices;
  for (const auto& persona : view.exposure->periods) {
    std::vector<PackedNumbers> periods(view.periods.size());
    for (const int block : blocks.known()) {
      std::array<std::int64_t, kPeriods> ticks{};
      for (const int cell : blocks.cells_in(block))
        std::ranges::transform(ticks, persona[cell], ticks.begin(), std::plus<>());
      for (std::size_t i = 0; i < periods.size(); ++i)
        ticks[i] == 0 ? periods[i].add_missing()
                      : periods[i].add(static_cast<double>(ticks[i]) / view.tick_rate);
    }
    for (const PackedNumbers& period : periods) {
      bytes += period.size();
      slices.items().push_back(period.value());
    }
  }
  return slices;
}

// The options of a filter, commonest first. All rare values share the last option.
class FilterOptions {
 public:
  FilterOptions(const DeathSample& sample, StringId Death::* field) {
    std::map<StringId, double> weights;
    for (const Death& death : sample.deaths()) weights[death.*field] += death.weight;
    std::vector<std::pair<StringId, double>> ranked(weights.begin(), weights.end());
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return -entry.second; });
    for (const auto& entry : ranked) {
      indices_[entry.first] = static_cast<int>(std::min(names.size(), kMaxNames));
      if (names.size() < kMaxNames)
        names.push_back(entry.first == kNoString ? "(none)" : sample.strings.text(entry.first));
    }
    if (ranked.size() > kMaxNames) names.emplace_back("(the others)");
  }

  int index_of(StringId id) const { return indices_.at(id); }

  std::vector<std::string> names;

 private:
  std::map<StringId, int> indices_;
};

Value deaths_data(const MapView& view, const CellBlocks& blocks, const Value& exposure) {
  const std::vector<Death>& deaths = view.deaths->deaths();
  const FilterOptions killers(*view.deaths, &Death::killer);
  const FilterOptions causes(*view.deaths, &Death::cause);
  // The sample keeps at least one death for each cell, so on a huge map it must be thinned.
  const std::size_t step = deaths.size() / (DeathSample::kMaxKept + 1) + 1;
  PackedNumbers rows;
  for (std::size_t i = 0; i < deaths.size(); i += step) {
    const Death& death = deaths[i];
    rows.add(static_cast<double>(blocks.index_of(death.cell)));
    for (const std::optional<Point> at : {std::optional(death.at), death.killer_at}) {
      for (const auto axis : {&Point::x, &Point::y})
        at ? rows.add(std::floor((*at).*axis)) : rows.add_missing();
    }
    for (const int number : {killers.index_of(death.killer), causes.index_of(death.cause),
                             death.persona, death.period})
      rows.add(number);
    const double weight = death.weight * static_cast<double>(step);
    weight == 1 ? rows.add_missing() : rows.add(weight);
  }
  return Value::object({{"rows", rows.value()},
                        {"isWhole", view.deaths->is_whole() && step == 1},
                        {"killers", Value::list_of(killers.names)},
                        {"causes", Value::list_of(causes.names)},
                        {"personaTitle", view.persona_title},
                        {"personas", Value::list_of(view.personas)},
                        {"periods", Value::list_of(view.periods)},
                        {"exposure", exposure}});
}

void add_layers(const MapView& view, Value& map) {
  for (int side = 1;; side *= 2) {
    const CellBlocks blocks(view, side);
    if (blocks.known().size() * kMinBytesPerCell > kMaxLayerBytes) continue;
    PackedNumbers cells;
    for (const int block : blocks.known()) cells.add(block);
    std::size_t bytes = cells.size();
    Value layers = Value::list();
    for (const Heatmap& layer : view.layers)
      layers.items().push_back(layer_data(layer, blocks, bytes));
    const Value exposure = exposure_data(view, blocks, bytes);
    if (bytes > kMaxLayerBytes && blocks.known().size() > 1) continue;
    map.set("block", blocks.side());
    map.set("columns", blocks.columns());
    map.set("cells", cells.value());
    map.set("layers", std::move(layers));
    if (view.deaths) map.set("deaths", deaths_data(view, blocks, exposure));
    return;
  }
}

// Returns null if the shapes have too many corners for a page.
Value shapes_data(const Grid& grid) {
  Value list = Value::list();
  std::size_t corners = 0;
  for (const Shape& shape : grid.shapes() ? grid.shapes()->all() : std::span<const Shape>()) {
    corners += shape.points.size() + kCornersPerShape;
    if (corners > kMaxShapeCorners) return {};
    const auto add = [&](std::span<const Vec> points, bool is_filled) {
      PackedNumbers packed;
      for (const Vec point : points) {
        packed.add_position(to_pixels(point.x));
        packed.add_position(to_pixels(point.y));
      }
      list.items().push_back(Value::list({packed.value(), is_filled, shape.terrain == kHazard}));
    };
    if (shape.terrain != kOneWay) {
      add(shape.points, shape.has_area());
      continue;
    }
    for (const auto& [from, to] : shape.sides()) add(std::array{from, to}, false);
  }
  return list;
}

void add_terrain(const Grid& grid, Value& map) {
  int side = 1;
  while (grid.layout().size() / (side * side) > kMaxTerrainCells) ++side;
  const Value shapes = shapes_data(grid);
  map.set("shapes", shapes.is_null() ? Value::list() : shapes);
  const std::vector<std::string> rows = shapes.is_null() ? grid.rows() : grid.rows_without_shapes();
  Value terrain = Value::list();
  for (std::size_t y = 0; y < rows.size(); y += side) {
    std::string row;
    for (std::size_t x = 0; x < rows[y].size(); x += side) row += rows[y][x];
    terrain.items().emplace_back(row);
  }
  map.set("terrain", std::move(terrain));
  map.set("terrainBlock", side);
}

Value marks_data(std::span<const Mark> marks) {
  Value list = Value::list();
  std::size_t corners = 0;
  for (const Mark& mark : marks.first(std::min(marks.size(), kMaxMarks))) {
    Value boxes = Value::list();
    Value line = Value::list();
    corners += 2 * mark.boxes.size() + mark.line.size();
    if (corners <= kMaxMarkCorners) {
      for (const auto& [low, high] : mark.boxes)
        boxes.items().push_back(
            Value::list({to_pixels(low.x), to_pixels(low.y), to_pixels(high.x - low.x),
                         to_pixels(high.y - low.y)}));
      for (const Vec point : mark.line) line.items().push_back(pair_of(point));
    }
    list.items().push_back(Value::object({{"kind", name_of(mark.kind)},
                                          {"id", mark.id},
                                          {"at", pair_of(mark.position)},
                                          {"boxes", boxes},
                                          {"line", line}}));
  }
  return list;
}

Value art_data(const Art& art, const Units& units) {
  Value pictures = Value::list();
  for (const Art::Picture& picture : art.pictures()) {
    pictures.items().push_back(
        Value::object({{"source", "data:" + picture.type + ";base64," + to_base64(picture.bytes)},
                       {"seeThrough", picture.transparent_colour}}));
  }
  Value stamps = Value::list();
  for (const auto& [picture, part, turn, opacity] : art.stamps()) {
    Value& stamp =
        stamps.items().emplace_back(Value::list({picture, part[0], part[1], part[2], part[3]}));
    for (const double number : {turn[0], turn[1], turn[2], turn[3], opacity})
      stamp.items().push_back(std::isfinite(number) ? json_of(number) : Value(0));
  }
  PackedNumbers placed;
  for (const auto& [stamp, at] : art.placed()) {
    placed.add(stamp);
    placed.add_position(at.x);
    placed.add_position(at.y);
  }
  return Value::object({{"pictures", pictures},
                        {"stamps", stamps},
                        {"placed", placed.value()},
                        {"isWhole", art.is_whole()},
                        {"origin", pair_of(units.origin)},
                        {"scale", pair_of(units.scale)}});
}

}  // namespace

Value map_data(const MapView& view) {
  const LevelInfo& level_info = view.level_info;
  const GridLayout& layout = level_info.layout();
  Value places = Value::list();
  for (const ListItem& item : view.items) {
    const Cells& cells = item.cells;
    PackedNumbers packed;
    for (const int cell : std::span(cells).first(std::min(cells.size(), kMaxPlaceCells))) {
      packed.add(layout.cell_at(cell).x);
      packed.add(layout.cell_at(cell).y);
    }
    places.items().push_back(packed.value());
  }
  Value map = Value::object(
      {{"origin", pair_of(layout.origin())},
       {"size", pair_of(Vec{layout.columns.end(), layout.rows.end()} - layout.origin())},
       {"tile", pair_of(layout.cell_size())},
       {"units", Value::object({{"origin", pair_of(level_info.units.origin)},
                                {"scale", pair_of(level_info.units.scale)}})},
       {"marks", marks_data(view.marks)},
       {"findings", places}});
  add_terrain(level_info.grid, map);
  if (view.grid_before) {
    PERIL_ASSERT(view.grid_before->layout() == layout);
    add_terrain(*view.grid_before,
                map.set("before", Value::object({{"marks", marks_data(view.marks_before)}})));
  }
  add_layers(view, map);
  if (view.art && !view.art->placed().empty()) map.set("art", art_data(*view.art, view.art_units));
  return map;
}

Value map_data(const LoadedScenario& loaded, MapView view) {
  const Art art = art_of(loaded);
  view.art = &art;
  return map_data(view);
}

}  // namespace peril
