#pragma once

#include <string>
#include <string_view>

#include "io/files.h"
#include "io/json/value.h"
#include "sim/episode.h"

namespace peril {

// The columns of kills.csv from `victim` on. What does not apply is null.
Value kill_columns(const Kill& kill, const Scenario& scenario);

// Text as one CSV cell that a spreadsheet shows, and never runs.
std::string csv_text(std::string_view text);

// kills.csv, written as the kills come.
class KillLog {
 public:
  KillLog(const Path& path, const Scenario& scenario);
  void add(const Kill& kill);
  void close() { file_.close(); }

 private:
  OutputFile file_;
  const Scenario* scenario_;
  std::string row_;
};

}  // namespace peril
