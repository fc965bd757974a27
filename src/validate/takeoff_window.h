#pragma once

#include <optional>

#include "nav/nav_graph.h"

namespace peril {

// Where a player must take off for a jump to work, if all else is done right.
struct TakeoffWindow {
  // These two are distances before the end of the floor. Past the end they are below 0.
  Fixed earliest = 0;
  Fixed latest = 0;
  double seconds = 0;  // The player crosses the window in this time.
  // Even the latest take-off that was tried works, as when a plain drop gets there. The window
  // then has no `latest` and no `seconds`.
  bool has_no_end = false;
};

// Plays the jump from that end of one floor to another floor, from every take-off. `side` is 0 for
// the left end. Returns nothing if none works, or if either floor moves.
std::optional<TakeoffWindow> takeoff_window(const NavGraph& graph, const Floor& from, int side,
                                            const Floor& to, bool runs);

}  // namespace peril
