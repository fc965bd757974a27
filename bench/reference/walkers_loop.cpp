// One scene written by hand as a single loop, with every number a constant: a random player among
// eight walkers in a hall of pillars. It is what peril is timed against, so it shares no code with
// it, and keeps the same counts.
//
// `walkers_loop EPISODES` plays, and prints its totals as JSON.
// `walkers_loop --scenario` prints the same scene for peril.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <string_view>
#include <vector>

namespace {

constexpr int kPixel = 1000;       // Positions are in thousandths of a pixel, as peril's are.
constexpr int kSide = 32;          // cells
constexpr int kPillarSpacing = 4;  // cells
constexpr int kCell = 30 * kPixel;
constexpr int kHalfBody = 10 * kPixel;
constexpr int kPlayerSpeed = 4 * kPixel;      // a tick
constexpr int kPlayerDiagonalSpeed = 2828;    // a tick, along each axis
constexpr int kWalkerSpeed = 2 * kPixel;      // a tick
constexpr std::uint32_t kTurningPercent = 5;  // of ticks
constexpr int kHoldTicks = 10;
constexpr int kGraceTicks = 30;
constexpr int kEpisodeTicks = 3600;
constexpr int kLives = 1000;  // No episode uses them up.

struct Point {
  int x = 0;
  int y = 0;
};

constexpr Point centre_of(int column, int row) {
  return {column * kCell + kCell / 2, row * kCell + kCell / 2};
}

constexpr Point kPlayerStart = centre_of(15, 14);
constexpr std::array kWalkerStarts{centre_of(2, 2),   centre_of(14, 6),  centre_of(26, 3),
                                   centre_of(6, 13),  centre_of(25, 18), centre_of(3, 27),
                                   centre_of(17, 23), centre_of(27, 29)};
constexpr auto kPlayerSteps =
    std::to_array<Point>({{0, 0},
                          {kPlayerSpeed, 0},
                          {-kPlayerSpeed, 0},
                          {0, kPlayerSpeed},
                          {0, -kPlayerSpeed},
                          {kPlayerDiagonalSpeed, kPlayerDiagonalSpeed},
                          {kPlayerDiagonalSpeed, -kPlayerDiagonalSpeed},
                          {-kPlayerDiagonalSpeed, kPlayerDiagonalSpeed},
                          {-kPlayerDiagonalSpeed, -kPlayerDiagonalSpeed}});

template <class Item>
using Cells = std::array<Item, std::size_t{kSide} * kSide>;

constexpr Cells<bool> kWalls = [] {
  Cells<bool> walls{};
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      walls[y * kSide + x] = x == 0 || y == 0 || x == kSide - 1 || y == kSide - 1 ||
                             (x % kPillarSpacing == 0 && y % kPillarSpacing == 0);
    }
  }
  return walls;
}();

// No position is negative, and unsigned division is the cheaper one.
unsigned cell_of(int x, int y) {
  return static_cast<unsigned>(y) / kCell * kSide + static_cast<unsigned>(x) / kCell;
}

bool fits(int x, int y) {
  const int left = x - kHalfBody;
  const int top = y - kHalfBody;
  const int right = x + kHalfBody - 1;
  const int bottom = y + kHalfBody - 1;
  return !(kWalls[cell_of(left, top)] || kWalls[cell_of(right, top)] ||
           kWalls[cell_of(left, bottom)] || kWalls[cell_of(right, bottom)]);
}

// Returns the coordinate at which a body that steps into a wall stops flush against it.
int flush_with_wall(int from, int step) {
  return step > 0 ? (from + step + kHalfBody - 1) / kCell * kCell - kHalfBody
                  : ((from + step - kHalfBody) / kCell + 1) * kCell + kHalfBody;
}

// The high half of Knuth's 64-bit linear congruential generator.
class Dice {
 public:
  std::uint32_t below(std::uint32_t count) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>((state_ >> 32U) * count >> 32U);
  }

 private:
  std::uint64_t state_ = 1;
};

struct Walker {
  Point at;
  Point step{kWalkerSpeed, 0};

  bool can_step() const { return fits(at.x + step.x, at.y + step.y); }

  void move(Dice& dice) {
    if (can_step() && dice.below(100) >= kTurningPercent) {
      at = {at.x + step.x, at.y + step.y};
      return;
    }
    step = dice.below(2) == 0 ? Point{-step.y, step.x} : Point{step.y, -step.x};
    if (!can_step()) step = {-step.x, -step.y};
  }

  bool touches(Point player) const {
    return std::abs(at.x - player.x) < 2 * kHalfBody && std::abs(at.y - player.y) < 2 * kHalfBody;
  }
};

struct Kill {
  int episode = 0;
  int tick = 0;
  Point victim;
  Point killer;
};

struct Counts {
  Cells<std::int64_t> player_ticks{};
  Cells<std::int64_t> exposed_ticks{};
  Cells<std::int64_t> enemy_ticks{};
  Cells<std::int64_t> player_deaths{};
  Cells<std::int64_t> killer_positions{};
  std::vector<Kill> kills;
};

void play(int episode, Dice& dice, Counts& counts) {
  std::array<Walker, kWalkerStarts.size()> walkers;
  std::ranges::transform(kWalkerStarts, walkers.begin(), [](Point at) { return Walker{at}; });
  Point player = kPlayerStart;
  Point step;
  int safe_until = 0;
  for (int tick = 1; tick <= kEpisodeTicks; ++tick) {
    if (tick % kHoldTicks == 1) step = kPlayerSteps[dice.below(kPlayerSteps.size())];
    player.x =
        fits(player.x + step.x, player.y) ? player.x + step.x : flush_with_wall(player.x, step.x);
    player.y =
        fits(player.x, player.y + step.y) ? player.y + step.y : flush_with_wall(player.y, step.y);
    const Walker* killer = nullptr;
    for (Walker& walker : walkers) {
      walker.move(dice);
      ++counts.enemy_ticks[cell_of(walker.at.x, walker.at.y)];
      if (!killer && walker.touches(player)) killer = &walker;
    }
    const unsigned cell = cell_of(player.x, player.y);
    ++counts.player_ticks[cell];
    if (tick <= safe_until) continue;
    ++counts.exposed_ticks[cell];
    if (!killer) continue;
    ++counts.player_deaths[cell];
    ++counts.killer_positions[cell_of(killer->at.x, killer->at.y)];
    counts.kills.push_back({episode, tick, player, killer->at});
    player = kPlayerStart;
    safe_until = tick + kGraceTicks;
  }
}

void print_totals(const Counts& counts) {
  const auto sum = [](const Cells<std::int64_t>& layer) {
    return std::reduce(layer.begin(), layer.end());
  };
  std::cout << R"({"player_ticks": )" << sum(counts.player_ticks) << R"(, "exposed_ticks": )"
            << sum(counts.exposed_ticks) << R"(, "enemy_ticks": )" << sum(counts.enemy_ticks)
            << R"(, "player_deaths": )" << sum(counts.player_deaths) << R"(, "killer_positions": )"
            << sum(counts.killer_positions) << R"(, "kills": )" << counts.kills.size() << "}\n";
}

void print_body(Point at) {
  std::cout << R"("at": [)" << at.x / kPixel << ", " << at.y / kPixel << R"(], "size": )"
            << 2 * kHalfBody / kPixel;
}

void print_scenario() {
  std::cout << R"({"duration": )" << kEpisodeTicks << R"(, "map": {"tile_size": )" << kCell / kPixel
            << R"(, "rows": [)";
  for (int y = 0; y < kSide; ++y) {
    std::cout << (y == 0 ? "\n\"" : ",\n\"");
    for (int x = 0; x < kSide; ++x) std::cout << (kWalls[y * kSide + x] ? '#' : '.');
    std::cout << '"';
  }
  std::cout << "]},\n" << R"("player": {"bot": "random", )";
  print_body(kPlayerStart);
  std::cout << R"(, "speed": )" << kPlayerSpeed / kPixel << R"(, "health": 1, "lives": )" << kLives
            << R"(, "grace": )" << kGraceTicks << R"(, "params": {"hold": )" << kHoldTicks
            << "}},\n"
            << R"("enemies": [)";
  for (std::size_t i = 0; i < kWalkerStarts.size(); ++i) {
    std::cout << (i == 0 ? "\n" : ",\n") << R"({"id": "walker)" << i << R"(", "brain": "walker", )";
    print_body(kWalkerStarts[i]);
    std::cout << R"(, "params": {"speed": )" << kWalkerSpeed / kPixel << R"(, "turning": )"
              << kTurningPercent << "}}";
  }
  std::cout << "]}\n";
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 2 && std::string_view(argv[1]) == "--scenario") {
    print_scenario();
    return 0;
  }
  const long episodes = argc == 2 ? std::strtol(argv[1], nullptr, 10) : 0;
  if (episodes < 1) {
    std::cerr << "usage: walkers_loop EPISODES, or walkers_loop --scenario\n";
    return 2;
  }
  Dice dice;
  Counts counts;
  for (int episode = 0; episode < episodes; ++episode) play(episode, dice, counts);
  print_totals(counts);
  return 0;
}
