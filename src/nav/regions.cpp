#include "nav/regions.h"

#include <algorithm>

namespace peril {
namespace {

bool joins(const Edge& edge, bool through_doors) {
  return !edge.hurts && (through_doors || edge.gate == 0);
}

// The nodes in the order in which a depth-first search is done with them.
std::vector<int> finishing_order(const Ways& ways, bool through_doors) {
  std::vector<int> order;
  std::vector<bool> seen(ways.size());
  std::vector<int> stack;  // A node to enter, or the complement of one to leave.
  for (int root = 0; root < ways.size(); ++root) {
    for (stack.push_back(root); !stack.empty();) {
      const int node = stack.back();
      stack.pop_back();
      if (node < 0) order.push_back(-node - 1);
      if (node < 0 || seen[node]) continue;
      seen[node] = true;
      stack.push_back(-node - 1);
      ways.for_each_edge_from(node, [&](const Edge& edge) {
        if (joins(edge, through_doors) && !seen[edge.to]) stack.push_back(edge.to);
      });
    }
  }
  return order;
}

}  // namespace

// Kosaraju's method.
std::vector<int> find_regions(const Ways& ways, bool through_doors) {
  std::vector<int> order = finishing_order(ways, through_doors);
  std::ranges::reverse(order);
  std::vector<int> regions(ways.size(), kNowhere);
  std::vector<int> stack;
  int count = 0;
  for (const int root : order) {
    if (regions[root] != kNowhere) continue;
    regions[root] = count;
    for (stack.push_back(root); !stack.empty();) {
      const int node = stack.back();
      stack.pop_back();
      for (const Edge& edge : ways.edges_into(node)) {
        if (!joins(edge, through_doors) || regions[edge.from] != kNowhere) continue;
        regions[edge.from] = count;
        stack.push_back(edge.from);
      }
    }
    ++count;
  }
  return regions;
}

}  // namespace peril
