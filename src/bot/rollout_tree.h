#pragma once

#include <vector>

#include "bot/threats.h"

namespace peril {

// All that a plan decides about one tick of a rollout.
struct RolloutMove {
  CharacterInput input;
  bool has_landed = false;
  bool is_touching = false;

  friend bool operator==(const RolloutMove&, const RolloutMove&) = default;
};

// How a rollout stands after some ticks. It follows from the moves so far, whatever plan made them.
struct RolloutState {
  CharacterState player;
  Encounter encounter;
  Cost trap_risk = 0;
  bool is_lost = false;  // The body has fallen out of the map, or was crushed.
  bool is_hurt = false;
  bool is_on_trap = false;
  bool has_arrived = false;
};

// The states that the rollouts of one decision have reached, as a trie of their moves. The plans
// that are compared often begin alike, as leaps do with one run-up, and that part is played once.
class RolloutTree {
 public:
  struct Node {
    RolloutState state;
    RolloutMove move;  // It led here.
    Node* first_child = nullptr;
    Node* next_sibling = nullptr;
  };

  static constexpr std::size_t kMinNodes = 3;  // The root, a parent and its child.

  explicit RolloutTree(std::size_t capacity)
      : nodes_(std::max(capacity, kMinNodes)),
        threats_(std::max(capacity * kThreatsPerNode, kMinNodes * Threats::kMaxThreats)) {}
  // Its nodes point at one another, so it cannot be copied.
  RolloutTree(const RolloutTree&) = delete;
  RolloutTree& operator=(const RolloutTree&) = delete;

  // Forgets every node but the root. Returns where the root's threats are to be kept.
  std::span<ThreatState> reset(std::size_t threats) {
    threats_per_node_ = threats;
    capacity_ = std::min(nodes_.size(), threats_.size() / std::max<std::size_t>(1, threats));
    size_ = 1;
    root().first_child = nullptr;
    return threats_of(0);
  }
  Node& root() { return nodes_.front(); }

  // Returns null if that move has not been played from there.
  static Node* find_child(const Node& parent, const RolloutMove& move) {
    Node* child = parent.first_child;
    while (child && child->move != move) child = child->next_sibling;
    return child;
  }

  // The child's state is a copy of the parent's, for the caller to play the move on. Of the other
  // nodes, only the root and the parent are sure to remain, since a full tree starts afresh.
  Node& add_child(Node& parent, const RolloutMove& move) {
    if (size_ == capacity_) [[unlikely]] {
      root().first_child = parent.first_child = nullptr;
      size_ = 1;
    }
    if (&nodes_[size_] == &parent) [[unlikely]]
      ++size_;
    Node& child = nodes_[size_];
    child.state = parent.state;
    child.state.encounter.threats = threats_of(size_++);
    for (std::size_t i = 0; i < threats_per_node_; ++i)
      child.state.encounter.threats[i] = parent.state.encounter.threats[i];
    child.move = move;
    child.first_child = nullptr;
    child.next_sibling = parent.first_child;
    parent.first_child = &child;
    return child;
  }

 private:
  // With more threats than this, the tree holds fewer nodes.
  static constexpr std::size_t kThreatsPerNode = 4;

  std::span<ThreatState> threats_of(std::size_t node) {
    return std::span(threats_).subspan(node * threats_per_node_, threats_per_node_);
  }

  std::vector<Node> nodes_;
  std::vector<ThreatState> threats_;
  std::size_t threats_per_node_ = 0;
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
};

}  // namespace peril
