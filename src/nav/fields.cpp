#include "nav/fields.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace peril {
namespace {

// For each thread. It holds every field of a 50 by 50 level.
constexpr std::size_t kBudgetBytes = std::size_t{32} << 20U;
constexpr std::size_t kFewestFields = 4;
// Places in the table of fields for each node, so that versions seldom push one another out.
constexpr std::size_t kPlacesPerNode = 4;
constexpr PathCost kUnreached = std::numeric_limits<PathCost>::max();
// Spreading this much past the need saves spreading again as the asker wanders.
constexpr PathCost kSlack = 24 * kStraightStep;

}  // namespace

DistanceFields::DistanceFields(std::span<const Passage> passages) : passages_(passages) {
  if (passages.empty()) return;
  nodes_ = passages.front().frame().size();
  field_by_key_.resize(std::bit_ceil(nodes_ * passages.size() * kPlacesPerNode));
  fields_.resize(std::min(field_by_key_.size(),
                          std::max(kFewestFields, kBudgetBytes / sizeof(PathCost) / nodes_)));
  costs_ = std::make_unique_for_overwrite<PathCost[]>(fields_.size() *
                                                      nodes_);  // NOLINT(modernize-avoid-c-arrays)
  for (std::size_t i = 0; i < fields_.size(); ++i) fields_[i].costs = &costs_[i * nodes_];
  for (std::vector<Waiting>& queue : queues_) queue.reserve(nodes_);
}

DistanceFields::Field& DistanceFields::field_of(int passage, int source) {
  const std::uint64_t key = version_ + passage * nodes_ + source;
  std::int32_t& place = field_by_key_[key & (field_by_key_.size() - 1)];
  if (Field& known = fields_[place]; known.key == key && known.radius > 0) return known;
  place = static_cast<std::int32_t>(next_to_reuse_);
  Field& field = fields_[next_to_reuse_];
  next_to_reuse_ = (next_to_reuse_ + 1) % fields_.size();
  field.key = key;
  field.radius = 0;
  return field;
}

const PathCost* DistanceFields::reaching(int passage, int source, int asker) {
  Field& field = field_of(passage, source);
  if (field.radius == 0 || field.costs[asker] > field.radius - kDiagonalStep)
    spread(passages_[passage], source, asker, 0, field);
  return field.costs;
}

const PathCost* DistanceFields::within(int passage, int source, PathCost radius) {
  Field& field = field_of(passage, source);
  if (field.radius <= radius) spread(passages_[passage], source, source, radius, field);
  return field.costs;
}

// Dijkstra's method. With only two costs, a plain queue for each stays sorted, and needs no heap.
void DistanceFields::spread(const Passage& passage, int source, int asker, PathCost radius,
                            Field& field) {
  std::fill_n(field.costs, nodes_, kUnreached);
  field.costs[source] = 0;
  field.radius = kUnreached;
  auto& [straight, diagonal] = queues_;
  straight.assign(1, {source, 0});
  diagonal.clear();
  for (std::size_t s = 0, d = 0; s < straight.size() || d < diagonal.size();) {
    const bool takes_straight =
        d == diagonal.size() || (s < straight.size() && straight[s].cost <= diagonal[d].cost);
    const auto [node, cost] = takes_straight ? straight[s++] : diagonal[d++];
    if (cost > field.radius) return;
    if (cost > field.costs[node]) continue;
    if (node == asker) field.radius = std::max(cost, radius) + kSlack;
    for (int move = 0; move < kAllMoves; ++move) {
      const int next = passage.after(node, move);
      if (!passage.allows(node, move) || cost + cost_of_move(move) >= field.costs[next]) continue;
      field.costs[next] = cost + cost_of_move(move);
      (move < kStraightMoves ? straight : diagonal).push_back({next, field.costs[next]});
    }
  }
  field.radius = kUnreached;
}

}  // namespace peril
