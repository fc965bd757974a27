#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/error.h"
#include "io/files.h"
#include "io/log/columns.h"
#include "level/level.h"

namespace peril {

// How to read outside logs.
struct LogSyntax {
  ByRole<std::string> names;  // The user's own for the columns.
  struct Test {
    std::string column;
    std::string value;
    bool is_negated = false;
  };
  // A row is kept if each column holds one of its values, and none of its negated ones.
  std::vector<Test> where;
  std::optional<Decimal> decimal;
  int threads = 0;
};

// One row that was kept. Its texts last only for the call that is given it.
struct LogRow {
  std::int64_t line = 0;
  std::optional<Point> at;  // The victim's position, or the player's.
  std::optional<Point> killer_at;
  std::string_view killer;
  std::string_view state;
  std::string_view cause;
  std::string_view match;
  std::string_view map;
  std::string_view event;
  std::string_view time;
  std::optional<double> seconds;
};

struct LogText {
  std::string name;
  LogLayout layout;
};

using TakeRows = std::function<void(const LogText&, std::span<const LogRow>)>;

// Streams a log of kills or of positions. Rows are parsed on several threads, and taken in order on
// one at a time. Returns warnings, which count the rows that were skipped.
Warnings scan_log(const Path& path, bool of_positions, const LogSyntax& syntax,
                  const TakeRows& take);

// The layout of its first text. It reads no further.
LogLayout peek_at_log(const Path& path, bool of_positions, const LogSyntax& syntax);

}  // namespace peril
