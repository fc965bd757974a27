#include "logs/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "files/csv/header.h"

namespace peril {
namespace {

constexpr std::size_t kMaxColumnsListed = 30;

std::string without_filler(std::string name) {
  for (const std::string_view word :
       {"position", "location", "coordinate", "coord", "origin", "world", "pos", "loc"}) {
    if (const std::size_t at = name.find(word); at != std::string::npos)
      name.erase(at, word.size());
  }
  return name;
}

int guess_column(const std::vector<std::string>& header, const LogRoleInfo& role) {
  for (const std::string_view word : split(role.names, ' ')) {
    std::vector<int> found;
    for (int column = 0; column < std::ssize(header); ++column) {
      const std::string name = normalized_name(header[column]);
      const std::string bare = without_filler(name);
      if (role.axis == 0
              ? name == word
              : bare == std::string(word) + role.axis || bare == role.axis + std::string(word))
        found.push_back(column);
    }
    if (found.size() > 1 && role.axis != 0) {
      throw InputError(fmt::format("both {} and {} could be {}; name one with {}",
                                   in_quotes(header[found[0]]), in_quotes(header[found[1]]),
                                   role.help, role.flag));
    }
    if (!found.empty()) return found.front();
  }
  return -1;
}

bool is_position_role(std::size_t role) { return static_cast<LogRole>(role) >= LogRole::x; }

bool role_applies(std::size_t role, bool is_position_log) {
  const auto is = [&](LogRole other) { return static_cast<LogRole>(role) == other; };
  return is(LogRole::match) || is(LogRole::map) || is_position_log == is_position_role(role);
}

void assign_roles(LogLayout& layout, bool is_position_log, const ByRole<std::string>& names) {
  // If the victim's ground plane is x and z, then so is that of every other position.
  const std::string victim_y = normalized_name(names[LogRole::victim_y]);
  const bool is_on_z = victim_y.ends_with('z') || victim_y.starts_with('z');
  for (std::size_t role = 0; role < kLogRoles.size(); ++role) {
    layout.columns[role] = -1;
    if (!role_applies(role, is_position_log)) continue;
    LogRoleInfo usual = kLogRoles[role];
    if (is_on_z && usual.axis == 'y') usual.axis = 'z';
    layout.columns[role] =
        names[role].empty() ? guess_column(layout.header, usual) : layout.column_named(names[role]);
  }
}

void check_roles(const LogLayout& layout, bool is_position_log, const ByRole<std::string>& names) {
  for (std::size_t role = 0; role < kLogRoles.size(); ++role) {
    const bool is_for_this_log = is_position_log == is_position_role(role);
    if (is_for_this_log && !names[role].empty() && layout.columns[role] < 0)
      throw InputError(fmt::format("{}: {}", kLogRoles[role].flag,
                                   unknown("column", names[role], layout.header)));
  }
  if (layout.has(LogRole::killer_x) != layout.has(LogRole::killer_y))
    throw InputError(
        "it has only one of the killer's x and y; name the columns with --killer-x and --killer-y");
}

double spread_of(const std::vector<std::string>& cells) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const std::string& text : cells) {
    const std::optional<double> number = parse_decimal(text, DecimalMark::point);
    low = std::min(low, number.value_or(low));
    high = std::max(high, number.value_or(high));
  }
  return high - low;
}

// Infers the decimal mark from the first rows, and whether z rather than y may be on the ground.
void inspect_first_rows(const std::string& head, LogLayout& layout, bool may_want_z) {
  std::string text = head.substr(layout.bytes) + '\n';
  CsvRows rows(text, layout.separator);
  const int z =
      may_want_z ? guess_column(layout.header, {"--victim-y", "the victim's z", kVictimWords, 'z'})
                 : -1;
  std::vector<std::string> numbers;
  std::vector<std::string> ys;
  std::vector<std::string> zs;
  while (rows.next() && rows.bytes_left() > 0) {
    for (const LogRole role : {LogRole::victim_x, LogRole::victim_y, LogRole::killer_x,
                               LogRole::killer_y, LogRole::x, LogRole::y}) {
      if (!rows[layout.columns[role]].empty()) numbers.emplace_back(rows[layout.columns[role]]);
    }
    if (z < 0) continue;
    ys.emplace_back(rows[layout.columns[LogRole::victim_y]]);
    zs.emplace_back(rows[z]);
  }
  layout.decimal = detect_decimal_mark(numbers, layout.separator);
  if (spread_of(zs) > spread_of(ys)) layout.wider_z = layout.header[z];
}

void classify_columns(LogLayout& layout) {
  for (const std::string& name : layout.header) layout.kinds.push_back(kind_of_column(name));
  for (const int column : layout.columns) {
    if (column >= 0) layout.kinds[column] = ColumnKind::known;
  }
  if (layout.has(LogRole::map)) layout.kinds[layout.columns[LogRole::map]] = ColumnKind::level;
  if (layout.has(LogRole::event)) layout.kinds[layout.columns[LogRole::event]] = ColumnKind::event;
}

bool holds_a_position(std::string_view line, const LogLayout& layout) {
  const std::vector<std::string_view> fields = split(line, layout.separator);
  const auto is_number = [&](LogRole role) {
    const auto column = static_cast<std::size_t>(layout.columns[role]);
    const std::string_view text = column < fields.size() ? trimmed(fields[column]) : "";
    return text.find_first_of("0123456789") != std::string_view::npos &&
           text.find_first_not_of("0123456789+-.,eE\"") == std::string_view::npos;
  };
  return (is_number(LogRole::victim_x) && is_number(LogRole::victim_y)) ||
         (is_number(LogRole::x) && is_number(LogRole::y));
}

// Returns the columns of the position that every row needs. Either may be -1.
std::array<int, 2> position_columns(const LogLayout& layout, bool is_position_log) {
  return {layout.columns[is_position_log ? LogRole::x : LogRole::victim_x],
          layout.columns[is_position_log ? LogRole::y : LogRole::victim_y]};
}

bool reads_as_number(std::string_view cell) {
  return parse_decimal(cell, DecimalMark::point).has_value();
}

// pandas writes the header "0,1,2" for a table whose columns have no names.
bool numbers_its_columns(const CsvHeader& header) {
  int next = 0;
  return header.lines == 1 && std::ranges::all_of(header.names, [&](const std::string& name) {
           return name.empty() || name == std::to_string(next++);
         });
}

std::string row_text(const CsvHeader& row) {
  std::vector<std::string> listed;
  for (const std::string& field : row.names) {
    if (listed.size() < kMaxColumnsListed) listed.push_back(in_quotes(field));
  }
  return fmt::format("Line {} holds {}", row.lines, joined(listed, ", "));
}

struct LogTerms {
  std::string_view position;
  std::string_view position_flags;
  std::string_view columns_flag;
  std::string_view example;
};

LogTerms terms_of(bool is_position_log) {
  return is_position_log ? LogTerms{"an x and a y", "--position-x and --position-y",
                                    "--position-columns", "time,x,y"}
                         : LogTerms{"the victim's x and y", "--victim-x and --victim-y",
                                    "--columns", "time,victim_x,victim_y,killer"};
}

[[noreturn]] void fail_no_header(const CsvHeader& widest, bool is_position_log,
                                 const ByRole<std::string>& names) {
  if (widest.names.empty()) throw InputError("it is empty");
  if (std::ranges::count_if(widest.names, reads_as_number) < 2) {
    // This row is likely the header, so a misspelt flag gets a suggestion from it.
    LogLayout layout{.header = widest.names};
    assign_roles(layout, is_position_log, names);
    check_roles(layout, is_position_log, names);
  }
  const LogTerms terms = terms_of(is_position_log);
  throw InputError(fmt::format(
      "no header names {}. {}. If that is the header, choose from it with {}. If the "
      "log has no header, name all its columns in order, as with {} {}",
      terms.position, row_text(widest), terms.position_flags, terms.columns_flag, terms.example));
}

std::vector<std::int64_t> lines_with_a_position(std::string text, const LogLayout& layout,
                                                bool is_position_log) {
  const auto [x, y] = position_columns(layout, is_position_log);
  std::vector<std::int64_t> lines;
  for (CsvRows rows(text, layout.separator); rows.next();) {
    if (reads_as_number(rows[x]) && reads_as_number(rows[y])) lines.push_back(rows.line() + 1);
  }
  return lines;
}

LogLayout layout_from_header(const std::string& head, bool is_position_log,
                             const ByRole<std::string>& names) {
  LogLayout layout;
  CsvHeader widest;
  const auto is_header = [&](const CsvHeader& header, const CsvRows& row) {
    if (header.names.size() > widest.names.size()) widest = header;
    layout = {.separator = header.separator,
              .header = header.names,
              .bytes = header.bytes,
              .lines = header.lines};
    assign_roles(layout, is_position_log, names);
    const auto [x, y] = position_columns(layout, is_position_log);
    if (x < 0 || y < 0) return false;
    // With "--victim-x 1", a row of data that holds a 1 must not be lost as the header.
    if (reads_as_number(row[x]) && !numbers_its_columns(header)) return false;
    check_roles(layout, is_position_log, names);
    with_error_prefix(fmt::format("line {}", row.line() + 1),
                      [&] { check_quotes(row, layout, 0); });
    return true;
  };
  if (!find_csv_header(head, is_header)) fail_no_header(widest, is_position_log, names);
  layout.rows_above_header =
      lines_with_a_position(head.substr(0, layout.bytes) + '\n', layout, is_position_log);
  std::erase(layout.rows_above_header, layout.lines);
  return layout;
}

LogLayout layout_from_columns(const std::string& head, bool is_position_log,
                              const ByRole<std::string>& names,
                              const std::vector<std::string>& columns) {
  const LogTerms terms = terms_of(is_position_log);
  LogLayout layout{.header = columns};
  assign_roles(layout, is_position_log, names);
  check_roles(layout, is_position_log, names);
  const std::array<int, 2> position = position_columns(layout, is_position_log);
  if (position[0] < 0 || position[1] < 0)
    throw InputError(fmt::format("{} does not name {}. Use names as in {}, or choose with {}",
                                 terms.columns_flag, terms.position, terms.example,
                                 terms.position_flags));
  // The separator is the one that puts numbers in the columns of the position.
  CsvHeader widest;
  std::size_t fields = 0;
  const std::optional<CsvHeader> first =
      find_csv_header(head, [&](const CsvHeader& candidate, const CsvRows& row) {
        if (candidate.names.size() > widest.names.size()) widest = candidate;
        fields = row.is_blank_from(columns.size()) ? columns.size() : row.fields().size();
        return reads_as_number(row[position[0]]) && reads_as_number(row[position[1]]);
      });
  if (widest.names.empty()) throw InputError("it is empty");
  if (!first)
    throw InputError(fmt::format("{} puts {} in columns {} and {}, which hold no numbers. {}",
                                 terms.columns_flag, terms.position, position[0] + 1,
                                 position[1] + 1, row_text(widest)));
  if (fields > columns.size())
    throw InputError(fmt::format("{} names {} columns, but the log has {}. {}", terms.columns_flag,
                                 columns.size(), fields, row_text(*first)));
  layout.separator = first->separator;
  return layout;
}

}  // namespace

int LogLayout::column_named(std::string_view name) const {
  auto found = std::ranges::find(header, name);
  if (found == header.end() && !normalized_name(name).empty())
    found = std::ranges::find(header, normalized_name(name), normalized_name);
  return found == header.end() ? -1 : static_cast<int>(found - header.begin());
}

bool LogLayout::is_own_kill_log() const {
  return std::ranges::all_of(
      std::array{"episode", "victim", "killer_kind", "killer_state", "life"},
      [&](const char* name) { return std::ranges::count(header, name) > 0; });
}

// A quoted field may hold a line break. Only the lines inside it tell it from two stray quotes.
void check_quotes(const CsvRows& row, const LogLayout& layout, int max_positions) {
  if (!row.spans_lines()) return;
  std::string lines;
  for (const std::string_view field : row.fields()) {
    const bool is_one_line = field.find_first_of("\r\n") == std::string_view::npos;
    for (const char letter : field) {
      if (!is_one_line || letter != layout.separator) lines += letter == '\r' ? '\n' : letter;
    }
    lines += layout.separator;
  }
  const auto positions = std::ranges::count_if(
      split(lines, '\n'), [&](std::string_view line) { return holds_a_position(line, layout); });
  if (positions <= max_positions && !row.has_text_after_quote()) return;
  throw InputError(
      "a quote opens here and closes on a later line, which would swallow the rows between. Remove "
      "it; or, if it is part of the text, double it and put the whole field in quotes");
}

LogLayout detect_layout(const std::string& head, bool is_position_log,
                        const ByRole<std::string>& names, const std::vector<std::string>& columns) {
  if (head.find('\0') != std::string::npos)
    throw InputError(
        "it is neither UTF-8 text nor UTF-16 with a byte-order mark. If it is a spreadsheet, save "
        "it as CSV");
  LogLayout layout = columns.empty() ? layout_from_header(head, is_position_log, names)
                                     : layout_from_columns(head, is_position_log, names, columns);
  classify_columns(layout);
  inspect_first_rows(head, layout, !is_position_log && names[LogRole::victim_y].empty());
  return layout;
}

}  // namespace peril
