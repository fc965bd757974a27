#include <fmt/core.h>

#include <cmath>

#include "cli/console.h"
#include "cli/level_flags.h"
#include "core/text.h"
#include "files/files.h"
#include "files/json/json.h"
#include "import/moving_ai.h"
#include "nav/shortest_path.h"

namespace peril {
namespace {

// Parses "X,Y", which must lie from `low` to `high` inclusive.
Cell parse_cell(std::string_view flag, const std::string& text, Cell low, Cell high) {
  const std::vector<std::string_view> parts = split(text, ',');
  const auto read = [&](std::string_view part, int min, int max) {
    const auto number = parse_number(trimmed(part));
    if (parts.size() != 2 || !number || *number != std::floor(*number) || *number < min ||
        *number > max) {
      throw InputError(fmt::format("{}: expected X,Y in cells, from {},{} to {},{}, but found {}",
                                   flag, low.x, low.y, high.x, high.y, in_quotes(text)));
    }
    return static_cast<int>(*number);
  };
  return {read(parts.front(), low.x, high.x), read(parts.back(), low.y, high.y)};
}

Value json_of(const Route& route, bool with_cells) {
  Value answer = Value::object({{"length", route.empty() ? Value() : length_of(route)}});
  if (!with_cells) return answer;
  Value& cells = answer.set("cells", Value::list());
  for (const Cell cell : route) cells.items().push_back(Value::list({cell.x, cell.y}));
  return answer;
}

std::string text_of(const Route& route, const moving_ai::Query& query) {
  return fmt::format("{},{} to {},{}: {}\n", query.from.x, query.from.y, query.to.x, query.to.y,
                     route.empty() ? "no path" : "length " + significant(length_of(route), 7));
}

std::string drawing_of(const Route& route, const Grid& grid) {
  std::vector<std::string> rows = grid.rows();
  for (const Cell cell : route) rows[cell.y][cell.x] = '*';
  return '\n' + joined(rows, "\n") + '\n';
}

class PathCommand final : public Command {
 public:
  Help help() const override {
    return {"path",
            "Find shortest paths on a level, in cells",
            {"peril path keep.txt --from '1,1' --to '20,9'",
             "peril path crypt.tmx --solid layer=collision --from '3,4' --to '40,12' --body '2,2'",
             "peril path arena.map --queries arena.map.scen --json",
             "peril path keep.txt --from '1,1' --to '20,9' --method sweep"}};
  }

  void declare(Flags& flags) override {
    level_.declare(flags);
    flags.add("--from", from_, "X,Y", "The first cell, counted from 0,0 at the top left");
    flags.add("--to", to_, "X,Y", "The last cell");
    flags.add("--queries", queries_, "FILE", "A Moving AI .scen file, in place of --from and --to");
    flags.add_choice("--moves", moves_, {"4", "8"},
                     "8 by default, and 4 for sweep; a diagonal cuts no corner");
    flags.add_choice("--method", method_, {"fast", "sweep"},
                     "Both give the same lengths (default fast)");
    flags.add("--body", body_, "W,H",
              "The body's size in cells; the path is that of its top left cell (default 1,1)");
    flags.add("--json", json_, "Print a line of JSON for each query");
  }

  ExitCode run() override {
    if (from_.empty() != to_.empty() || from_.empty() == queries_.empty())
      throw InputError("give either --from and --to, or --queries");
    const Grid grid = level_.load().grid;
    const GridLayout& layout = grid.layout();
    const ClearanceGrid clearance(
        grid, parse_cell("--body", body_, {1, 1}, {layout.width(), layout.height()}));
    const bool sweeps = method_ == "sweep";
    const int moves = moves_ == "4" || (moves_.empty() && sweeps) ? kStraightMoves : kAllMoves;
    RouteFinder finder(clearance);
    for (const moving_ai::Query& query : queries_on(layout)) {
      const Route route = sweeps ? sweep_route(clearance, query.from, query.to, moves)
                                 : finder.find(query.from, query.to, moves);
      console::print(json_ ? one_line_json(json_of(route, queries_.empty())) + '\n'
                           : text_of(route, query));
      if (!json_ && queries_.empty() && !console::is_quiet())
        console::print(drawing_of(route, grid));
    }
    return kDone;
  }

 private:
  std::vector<moving_ai::Query> queries_on(const GridLayout& layout) const {
    const Cell last{layout.width() - 1, layout.height() - 1};
    if (queries_.empty())
      return {{parse_cell("--from", from_, {}, last), parse_cell("--to", to_, {}, last)}};
    const std::string text = read_file(queries_);
    return with_error_prefix(queries_, [&] { return moving_ai::read_queries(text, layout); });
  }

  LevelFlags level_;
  std::string from_;
  std::string to_;
  std::string queries_;
  std::string moves_;
  std::string method_;
  std::string body_ = "1,1";
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> path_command() { return std::make_unique<PathCommand>(); }

}  // namespace peril
