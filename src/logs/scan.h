#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "files/files.h"
#include "level/level.h"
#include "logs/columns.h"
#include "logs/where.h"

namespace peril {

// How to read outside logs.
struct LogOptions {
  ByRole<std::string> names;  // The column that the user named for each role.
  // These name all the columns, in order, of logs that have no header.
  std::vector<std::string> kill_columns;
  std::vector<std::string> position_columns;
  // A row must meet every clause, except that one of the "=" clauses on a column is enough.
  std::vector<WhereClause> where;
  std::vector<std::string> pooled;  // Columns whose values the user wants counted together.
  std::string person;               // The column for LogStrings::person, if any.
  bool skips_bad_rows = false;
  std::optional<DecimalMark> decimal;
  int threads = 0;
  bool ignores_seconds = false;  // --sample-seconds overrides the column of durations.

  // Whether the user has asked for several values of that column, with --pool or with --where.
  bool pools(std::string_view column) const;
};

// The fields needed from every row that is kept. It is small, since one thread counts all rows.
struct LogRow {
  std::optional<Point> at;  // The victim's position, or the player's.
  std::optional<Point> killer_at;
  double seconds = 0;
  std::uint32_t match = 0;  // A hash of the match column.
  std::int32_t line = 0;    // Relative to LogBlock::first_line.
};

// The fields needed only from the rows that are sampled.
struct LogStrings {
  std::string_view killer;
  std::string_view state;
  std::string_view cause;
  std::string_view time;
  std::string_view map;
  std::string_view person;
};

// Consecutive rows. Their string views are valid only during the visitor's call.
struct LogBlock {
  // A column's values, run-length encoded.
  using Runs = std::vector<std::pair<std::string_view, std::int64_t>>;

  std::vector<LogRow> rows;
  std::vector<LogStrings> strings;  // One for each row.
  std::vector<Runs> runs;           // By column. Only levels, events and victims have any.
  // An even sample of the rows. `sample_fields` holds all the fields of each row in turn.
  std::vector<Point> sample_positions;
  std::vector<std::string_view> sample_fields;
  std::int64_t first_line = 0;
  std::int64_t zeros = 0;  // Rows with a position of (0, 0).
};

struct LogTable {
  std::string name;
  LogLayout layout;
};

using BlockVisitor = std::function<void(const LogTable&, const LogBlock&)>;

// Streams a log of kills or of positions. Blocks are parsed on several threads, and visited one at
// a time in order. Returns warnings, which count the rows that were skipped.
Warnings scan_log(const Path& path, bool is_position_log, const LogOptions& options,
                  const BlockVisitor& visit);

// Reads only the layout of the log's first table.
LogLayout peek_layout(const Path& path, bool is_position_log, const LogOptions& options);

}  // namespace peril
