#include <algorithm>
#include <cstdlib>

#include "character/floors.h"
#include "character/slopes.h"
#include "nav/leap_search.h"

namespace peril {
namespace {

// Among shapes, a floor is probed for from this many heights in a cell.
constexpr int kFloorProbes = 4;
// A platform's round is divided into places about this far apart in time.
constexpr double kPlatformSeconds = 0.4;
constexpr int kMaxPlatformPlaces = 96;

// Whether a body that stands in both boxes also does so all the way between them. One step may
// pass over a gap that is only just wide enough to fall into.
bool stands_between(const Grid& grid, const Box& a, const Box& b) {
  const Fixed step = b.low.x - a.low.x;
  const Box shared{{std::max(a.low.x, b.low.x), a.low.y}, {std::min(a.high.x, b.high.x), a.high.y}};
  if (std::abs(step) <= 1 || stands(grid, shared)) return true;
  const Box middle = a.moved({step / 2, 0});
  return stands(grid, middle) && stands_between(grid, a, middle) && stands_between(grid, middle, b);
}

}  // namespace

// Makes a node wherever the body can stand, hang or ride, joins the nodes into floors, and leaves
// the ways between floors to a LeapSearch.
class SideGraphBuilder {
 public:
  explicit SideGraphBuilder(NavGraph& graph)
      : graph_(&graph), config_(&graph.config_), cell_(graph.layout().cell_size()) {}

  void build() {
    find_nodes();
    next_.assign(graph_->size(), {kNowhere, kNowhere});
    areas_.resize(graph_->size());
    for (int node = 0; node < graph_->size(); ++node) {
      add_plain_edges(config_->open, node);
      if (!config_->doors.empty()) add_plain_edges(config_->shut, node);
    }
    find_floors();
    for (int platform = 0; platform < std::ssize(config_->platforms); ++platform)
      add_platform(platform);
    std::vector<BoxIndex::Item> items;
    items.reserve(graph_->floors_.size());
    for (const Floor& floor : graph_->floors_)
      items.push_back({floor.bounds.grown({1, 1}), static_cast<int>(items.size())});
    graph_->floor_index_ = BoxIndex(graph_->layout(), std::move(items));
    if (config_->character.speed > 0) add_leaps();
  }

 private:
  CharacterState state_at(const Grid& grid, Vec position) const {
    return state_at_rest(grid, Body(position, config_->half));
  }

  // Among shapes, a floor may lie anywhere within half a cell of a position.
  Vec on_floor(Vec position) const {
    const Grid& grid = config_->open;
    const Box around = Box::around(position, config_->half + Vec{0, cell_.y});
    if (!grid.shapes() || !grid.any(grid.cells_under(around), as_shape(kSolid | kOneWay)))
      return position;
    for (int part = 0; part < kFloorProbes; ++part) {
      const Fixed risen = cell_.y / 2 - part * cell_.y / kFloorProbes;
      Body body(position - Vec{0, risen}, config_->half);
      if (grid.fits(body.box()) &&
          descend(grid, config_->character.slopes, risen + (cell_.y - 1) / 2, body) &&
          body.position().x == position.x)
        return body.position();
    }
    return position;
  }

  bool has_footing(Vec position) const {
    return state_at(config_->open, position).has_footing(config_->character) ||
           (!config_->doors.empty() &&
            state_at(config_->shut, position).has_footing(config_->character));
  }

  void find_nodes() {
    const GridLayout& layout = graph_->layout();
    bool has_sky = false;
    for (int x = 0; x < layout.width(); ++x)
      has_sky = has_sky || !config_->open.fills({x, 0}, kSolid);
    for (int index = 0; index < layout.size(); ++index) {
      const Cell cell = layout.cell_at(index);
      Vec at = on_floor(graph_->position_of(cell));
      // Under an open sky, a cell of the top row that has no place in it may have one on top of it.
      if (cell.y == 0 && has_sky && !has_footing(at))
        at = on_floor(graph_->position_of({cell.x, -1}));
      if (has_footing(at) && !config_->spring_boxes.any_at(Box::around(at, config_->half)))
        graph_->add_node(cell, at);
    }
  }

  // Returns false if a wall, an edge or a spring ends the walk.
  bool walk_on(const Grid& grid, Fixed distance, Body& body) const {
    const Box from = body.box();
    return walk(grid, config_->character.slopes, {distance, 0}, true, body) &&
           stands(grid, body.box()) && !config_->spring_boxes.any_at(body.box()) &&
           (from.low.y != body.box().low.y || stands_between(grid, from, body.box()));
  }

  void add_plain_edges(const Grid& grid, int from) {
    const CharacterState start = state_at(grid, graph_->node(from).position);
    if (!start.has_footing(config_->character)) return;
    add_plain_edge(grid, from, NavLink::Kind::walk, start);
    if (config_->character.speed == 0) return;
    for (const int direction : {-1, 1}) {
      CharacterState end = start;
      bool is_free = start.grounded;
      for (Fixed left = cell_.x; is_free && left > 0; left -= config_->half.x)
        is_free = walk_on(grid, direction * std::min(left, config_->half.x), end.body);
      if (is_free) add_plain_edge(grid, from, NavLink::Kind::walk, end);
      if (!can_climb(grid, start.body, direction > 0)) continue;
      end = state_at(grid, start.position() + Vec{0, direction * cell_.y});
      if (end.has_footing(config_->character))
        add_plain_edge(grid, from, NavLink::Kind::climb, end);
    }
  }

  void add_plain_edge(const Grid& grid, int from, NavLink::Kind kind, const CharacterState& end) {
    const int to = graph_->locate(grid, end, 0);
    if (to == kNowhere) return;
    const Vec start = graph_->node(from).position;
    const Vec step = end.position() - start;
    const Box swept = end.body.box().joined(Box::around(start, config_->half));
    DoorCondition doors{{}, &grid == &config_->shut};
    config_->doors.for_each_at(doors.wants_shut ? swept.grown({1, 1}) : swept,
                               [&](int door) { doors.doors.push_back(door); });
    // With the doors shut, only a way that stands on one is new.
    if (doors.wants_shut && state_at(config_->open, start).has_footing(config_->character) &&
        state_at(config_->open, end.position()).has_footing(config_->character))
      return;
    const bool climbs = kind == NavLink::Kind::climb;
    const Cost cost = Cost{std::abs(climbs ? step.y : step.x)} * kCostPerTick /
                      std::max(1, climbs ? config_->character.speed : graph_->pace(false).speed);
    Edge edge{from,
              to,
              static_cast<std::int32_t>(std::min<Cost>(cost + 1, INT32_MAX)),
              graph_->add_link({kind, start, end.position()}),
              graph_->door_condition_for(std::move(doors)),
              config_->hurts(swept)};
    if (to != from) graph_->edges_.push_back(edge);
    const bool is_on_hazard = graph_->node(from).hurts && graph_->node(to).hurts;
    const bool is_safe = edge.door_condition == 0 && (!edge.hurts || is_on_hazard);
    const bool hangs = !end.grounded && !state_at(grid, start).grounded;
    if (to != from && is_safe && climbs == hangs) next_[from][step.x + step.y > 0 ? 1 : 0] = to;
    add_touches(edge, swept, is_safe ? &areas_[from] : nullptr);
  }

  void add_touches(Edge edge, const Box& swept, std::vector<int>* areas) {
    edge.is_touch = true;
    config_->areas.for_each_at(swept, [&](int area) {
      std::vector<Edge>& touches = graph_->touches_[area];
      if (!touches.empty() && touches.back().link == edge.link) return;
      touches.push_back(edge);
      if (areas && !edge.hurts) areas->push_back(area);
    });
  }

  // Finds the farthest safe place past the last node, and whether the floor drops away there.
  void find_end(Floor& floor, int side) const {
    const int direction = side == 0 ? -1 : 1;
    const Node& node = graph_->node(side == 0 ? floor.nodes.front() : floor.nodes.back());
    const Grid& grid =
        state_at(config_->open, node.position).grounded ? config_->open : config_->shut;
    Body body(node.position, config_->half);
    for (Fixed step = config_->half.x;
         step > 0 && std::abs(body.position().x - node.position.x) < cell_.x + config_->half.x;) {
      Body ahead = body;
      if (walk_on(grid, direction * step, ahead) && config_->hurts(ahead.box()) == node.hurts &&
          !config_->doors.any_at(ahead.box())) {
        body = ahead;
      } else {
        step /= 2;
      }
    }
    floor.ends[side] = body.position();
    floor.is_edge[side] = body.can_slide(grid, {direction, 0}) && !walk_on(grid, direction, body);
    floor.bounds = floor.bounds.joined({floor.ends[side], floor.ends[side]});
  }

  void find_floors() {
    const auto after = [&](int node, int side) {
      const int other = next_[node][side];
      return other != kNowhere && next_[other][1 - side] == node ? other : kNowhere;
    };
    for (int first = 0; first < graph_->size(); ++first) {
      if (after(first, 0) != kNowhere) continue;
      const Vec at = graph_->node(first).position;
      Floor floor{.bounds = {at, at}, .ends = {at, at}};
      floor.is_ladder =
          !state_at(config_->open, at).grounded && !state_at(config_->shut, at).grounded;
      for (int node = first; node != kNowhere; node = after(node, 1)) {
        const Vec position = graph_->node(node).position;
        graph_->nodes_[node].floor = static_cast<int>(graph_->floors_.size());
        floor.nodes.push_back(node);
        floor.bounds = floor.bounds.joined({position, position});
        std::ranges::copy(areas_[node], std::back_inserter(floor.areas));
      }
      std::ranges::sort(floor.areas);
      for (int side = 0; side < 2 && !floor.is_ladder; ++side) find_end(floor, side);
      graph_->floors_.push_back(std::move(floor));
    }
  }

  void add_platform(int index) {
    const MovingPlatform& moving = config_->platforms[index];
    const Tick period = moving.path.period();
    const int places =
        std::clamp(period / config_->ticks_in(kPlatformSeconds), 1, kMaxPlatformPlaces);
    const int first = graph_->size();
    graph_->platform_nodes_.emplace_back(first, places);
    for (int place = 0; place < places; ++place) {
      const auto tick =
          static_cast<Tick>(moving.path.delay() +
                            (std::int64_t{2} * place + 1) * period / (std::int64_t{2} * places));
      const Box box = moving.at(tick).box;
      const Vec at{box.centre().x, box.low.y - config_->half.y};
      const Vec to_end{(box.high.x - box.low.x) / 2 + config_->half.x - 1, 0};
      graph_->nodes_.push_back({.position = at,
                                .cell = graph_->layout().nearest_cell(at),
                                .hurts = config_->hurts(Box::around(at, config_->half)),
                                .floor = static_cast<int>(graph_->floors_.size())});
      graph_->floors_.push_back({.nodes = {first + place},
                                 .bounds = {at - to_end, at + to_end},
                                 .ends = {at - to_end, at + to_end},
                                 .is_edge = {true, true},
                                 .platform = index,
                                 .tick = tick});
    }
    for (int place = 0; place < places; ++place) {
      const int to = first + (place + 1) % places;
      const Node& start = graph_->node(first + place);
      const Node& end = graph_->node(to);
      if (!config_->open.fits(Box::around(end.position, config_->half))) continue;
      const Edge edge{.from = first + place,
                      .to = to,
                      .cost = static_cast<std::int32_t>(period / places * kCostPerTick + 1),
                      .link = graph_->add_link({NavLink::Kind::ride, start.position, end.position}),
                      .hurts = start.hurts || end.hurts};
      if (places > 1) graph_->edges_.push_back(edge);
      add_touches(edge, Box::around(end.position, config_->half), nullptr);
    }
  }

  void add_leaps() {
    LeapSimulator open(*graph_, /*has_shut_doors=*/false, /*has_platforms=*/false);
    LeapSimulator shut(*graph_, /*has_shut_doors=*/true, /*has_platforms=*/false);
    LeapSimulator moving(*graph_, /*has_shut_doors=*/false, /*has_platforms=*/true);
    for (int index = 0; index < std::ssize(graph_->floors_); ++index) {
      const Floor& floor = graph_->floors_[index];
      const LegReach jump(*graph_, {.press = Leg::Press::jump}, {});
      const Fixed range = jump.across(0, true) + 2 * config_->half.y;
      if (floor.platform == kNoPlatform &&
          config_->doors.any_at(floor.bounds.grown({range, range}))) {
        LeapCollector collector(*graph_, index);
        LeapSearch(*graph_, index, collector).search(shut);
        add(collector.take());
      }
      LeapCollector collector(*graph_, index);
      LeapSearch search(*graph_, index, collector);
      search.search(floor.platform == kNoPlatform ? open : moving);
      if (!config_->platforms.empty()) search.search_onto_platforms(moving);
      add(collector.take());
    }
  }

  void add(std::vector<FoundLeap> leaps) {
    for (FoundLeap& leap : leaps) {
      leap.link.later = {};
      if (!leap.later_legs.empty())
        leap.link.later = graph_->legs_.emplace_back(std::move(leap.later_legs));
      leap.edge.link = graph_->add_link(leap.link);
      leap.edge.door_condition = graph_->door_condition_for(std::move(leap.door_condition));
      (leap.edge.is_touch ? graph_->touches_[leap.area] : graph_->edges_).push_back(leap.edge);
    }
  }

  NavGraph* graph_;
  const NavConfig* config_;
  Vec cell_;
  // For each node, the nodes before it and after it to which a walk or a climb is safe.
  std::vector<std::array<int, 2>> next_;
  std::vector<std::vector<int>> areas_;  // For each node, what those walks and climbs touch.
};

void build_side_graph(NavGraph& graph) { SideGraphBuilder(graph).build(); }

}  // namespace peril
