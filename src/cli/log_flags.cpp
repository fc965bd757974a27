#include "cli/log_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "logs/where.h"

namespace peril {
namespace {

// Parses "X,Y", or one number for both.
Point parse_point(const std::string& text, std::string_view flag, double least) {
  const std::vector<std::string_view> parts = split(text, ',');
  const std::optional<double> x = parse_number(trimmed(parts.front()));
  const std::optional<double> y = parse_number(trimmed(parts.back()));
  const auto fits = [&](double number) {
    return std::abs(number) >= least && std::abs(number) <= kLargestNumber;
  };
  if (parts.size() > 2 || !x || !y || !fits(*x) || !fits(*y))
    throw InputError(fmt::format("{}: expected a number or X,Y{}, but found {}", flag,
                                 least > 0 ? ", and not 0" : "", in_quotes(text)));
  return {*x, *y};
}

// Parses "time,,x,y". A column that is left unnamed is called by its number, for messages.
std::vector<std::string> parse_columns(const std::string& text, std::string_view flag) {
  std::vector<std::string> columns;
  if (text.empty()) return columns;
  for (const std::string_view part : split(text, ',')) {
    const std::string_view name = trimmed(part);
    if (std::ranges::count(columns, name) > 0)
      throw InputError(fmt::format("{}: {} is there twice", flag, in_quotes(name)));
    columns.push_back(name.empty() ? fmt::format("column_{}", columns.size() + 1)
                                   : std::string(name));
  }
  return columns;
}

}  // namespace

void LogFlags::declare(Flags& flags, bool has_positions) {
  flags.add(
      "--where", where_, "COLUMN=VALUE",
      "Keep only such rows. In place of =, use != for the other rows, or < <= > >= to compare "
      "numbers; may be repeated");
  flags.add("--columns", kill_columns_, "A,B,C",
            "For a log with no header: the names of all its columns, in order");
  if (has_positions)
    flags.add("--position-columns", position_columns_, "A,B,C",
              "The same for a log of positions with no header");
  flags.add("--skip-bad-rows", options_.skips_bad_rows,
            "Skip rows that have more fields than the header, in place of refusing the log");
  flags.add("--scale", scale_, "N|X,Y", "Pixels for each unit of the log (default 1)");
  flags.add("--offset", offset_, "X,Y", "The pixel at which the log's (0, 0) lies");
  flags.add("--y-up", y_up_,
            "The log's y runs up. Its (0, 0) is then the background's bottom left, unless "
            "--offset says");
  flags.add_choice("--decimal", decimal_, {"point", "comma"},
                   "The decimal mark, for a log that does not show it");
  for (std::size_t role = 0;
       role < (has_positions ? kLogRoles.size() : static_cast<std::size_t>(LogRole::x)); ++role)
    flags.add(std::string(kLogRoles[role].flag), options_.names[role], "COLUMN",
              fmt::format("The column of {}", kLogRoles[role].help));
}

LogOptions LogFlags::options() const {
  LogOptions options = options_;
  if (!decimal_.empty())
    options.decimal = decimal_ == "comma" ? DecimalMark::comma : DecimalMark::point;
  for (const std::string& filter : where_) options.where.push_back(parse_where(filter));
  options.kill_columns = parse_columns(kill_columns_, "--columns");
  options.position_columns = parse_columns(position_columns_, "--position-columns");
  return options;
}

Units LogFlags::to_pixels(const std::optional<Bounds>& background) const {
  Units units;
  if (!scale_.empty()) units.scale = parse_point(scale_, "--scale", kSmallestNumber);
  if (y_up_) units.scale.y = -units.scale.y;
  if (y_up_ && background) units.origin = {background->low.x, background->high.y};
  if (!offset_.empty()) units.origin = parse_point(offset_, "--offset", 0);
  return units;
}

}  // namespace peril
