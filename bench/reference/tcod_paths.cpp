// tcod_paths MAP SCEN answers Moving AI queries with libtcod's A*, and prints each length. It is
// what `peril path` is timed against, so it shares no code with it.
#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <fstream>
#include <iostream>
#include <numbers>
#include <string>
#include <string_view>
#include <vector>

namespace {

struct Map {
  int width = 0;
  int height = 0;
  std::vector<std::string> rows;

  bool is_open(int x, int y) const {
    return std::string_view(".GS").find(rows[y][x]) != std::string_view::npos;
  }
};

Map read_map(const char* file) {
  std::ifstream in(file);
  Map map;
  std::string word;
  in >> word >> word >> word >> map.height >> word >> map.width >> word;
  while (in >> word) map.rows.push_back(word);
  return map;
}

// libtcod's own maps let a diagonal cut a corner, which these queries forbid. 0 bars a move.
float cost_of_move(int from_x, int from_y, int x, int y, void* data) {
  const Map& map = *static_cast<const Map*>(data);
  return map.is_open(x, y) && map.is_open(from_x, y) && map.is_open(x, from_y) ? 1 : 0;
}

double length_of(TCOD_path_t path, int x, int y) {
  double length = 0;
  for (int next_x = 0, next_y = 0; TCOD_path_walk(path, &next_x, &next_y, false);
       x = next_x, y = next_y)
    length += next_x != x && next_y != y ? std::numbers::sqrt2 : 1;
  return length;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: tcod_paths MAP SCEN\n";
    return 2;
  }
  Map map = read_map(argv[1]);
  TCOD_path_t path = TCOD_path_new_using_function(map.width, map.height, cost_of_move, &map,
                                                  std::numbers::sqrt2_v<float>);
  std::ifstream queries(argv[2]);
  std::string word;
  queries >> word >> word;
  for (int x = 0, y = 0, to_x = 0, to_y = 0;
       queries >> word >> word >> word >> word >> x >> y >> to_x >> to_y >> word;) {
    TCOD_path_compute(path, x, y, to_x, to_y);
    std::cout << length_of(path, x, y) << '\n';
  }
  TCOD_path_delete(path);
  return 0;
}
