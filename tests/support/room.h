#pragma once

#include <string_view>

namespace peril::test {

// A small scenario in which the player often dies, for tests to change with settings.
constexpr std::string_view kRoom = R"({
  "map": {"rows": ["#######", "#P...g#", "#..#..#", "#g....#", "#######"]},
  "duration": 300,
  "player": {"at": "name=P", "bot": "random"},
  "kinds": {"rat": {"brain": "walker", "health": 2, "params": {"speed": 1}}},
  "enemies": [{"id": "w", "kind": "rat", "at": "name=g", "params": {"speed": 3}}]
})";

}  // namespace peril::test
