#include "scenario/recording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "core/limits.h"
#include "core/text.h"
#include "files/csv/decimal.h"
#include "files/csv/header.h"
#include "files/csv/stream.h"
#include "files/json/json.h"
#include "files/json/settings.h"

namespace peril {
namespace {

constexpr std::array<std::string_view, 4> kRecordingColumns{"tick", "buttons", "x", "y"};

// The cells of one row, in the order of kRecordingColumns.
struct RecordingRow {
  std::int64_t line = 0;
  std::array<std::string, kRecordingColumns.size()> cells;
};

struct RecordingTable {
  char separator = ',';
  std::vector<RecordingRow> rows;
};

int column_of(const CsvHeader& header, std::string_view name) {
  const auto found = std::ranges::find(header.names, name, lowered);
  return found == header.names.end() ? -1 : static_cast<int>(found - header.names.begin());
}

RecordingTable read_recording_table(const Path& path, std::size_t columns) {
  CsvStream stream(path);
  stream.next_table();
  const std::optional<CsvHeader> header =
      find_csv_header(stream.head(), [](const CsvHeader& candidate, const CsvRows& /*row*/) {
        return column_of(candidate, "tick") >= 0;
      });
  if (!header)
    throw InputError(path.string() +
                     R"(: its first line must name the columns, "tick" and "buttons" among them)");
  std::vector<int> indices;
  for (const std::string_view name : std::span(kRecordingColumns).first(columns)) {
    if (indices.emplace_back(column_of(*header, name)) < 0)
      throw InputError(fmt::format("{}, line {}: there is no column {}", path.string(),
                                   header->lines, in_quotes(name)));
  }
  stream.skip(header->bytes);
  RecordingTable table{header->separator};
  // One row too many is enough for the check of the ticks to refuse the file.
  const auto has_room = [&] { return table.rows.size() <= limits::kTicks + 1; };
  std::int64_t first_line = header->lines + 1;
  for (std::string block; has_room() && stream.next_block(table.separator, block);) {
    CsvRows rows(block, table.separator);
    while (has_room() && rows.next()) {
      if (rows.is_blank_from(0)) continue;
      RecordingRow& row = table.rows.emplace_back(RecordingRow{first_line + rows.line()});
      if (!rows.is_blank_from(header->names.size()))
        throw InputError(fmt::format("{}, line {}: it has more fields than the header",
                                     path.string(), row.line));
      for (std::size_t i = 0; i < columns; ++i) row.cells[i] = rows[indices[i]];
    }
    first_line += rows.lines_read();
  }
  return table;
}

double number_in(const RecordingRow& row, std::size_t column, DecimalMark mark) {
  if (const std::optional<double> number = parse_decimal(row.cells[column], mark)) return *number;
  throw InputError(fmt::format("its {} is {}, which is no number", kRecordingColumns[column],
                               in_quotes(row.cells[column])));
}

Tick tick_in(const RecordingRow& row, DecimalMark mark) {
  const double tick = number_in(row, 0, mark);
  if (tick != std::floor(tick) || tick < 0 || tick > limits::kTicks)
    throw InputError(fmt::format("its tick is {}, and must be a whole number from 0 to {}",
                                 in_quotes(row.cells[0]), grouped(limits::kTicks)));
  return static_cast<Tick>(tick);
}

}  // namespace

void add_buttons(std::string_view letters, ScriptStep& step) {
  std::array<bool, 4> arrows{};  // by Direction
  const std::array<std::pair<char, bool*>, 8> flags{{{'R', arrows.data()},
                                                     {'D', &arrows[1]},
                                                     {'L', &arrows[2]},
                                                     {'U', &arrows[3]},
                                                     {'J', &step.held.jump},
                                                     {'B', &step.held.run},
                                                     {'C', &step.held.sneak},
                                                     {'S', &step.held.dash}}};
  for (const char given : letters) {
    const auto letter = static_cast<char>(std::toupper(static_cast<unsigned char>(given)));
    if (const auto* flag = std::ranges::find(flags, letter, &std::pair<char, bool*>::first);
        flag != flags.end()) {
      *flag->second = true;
    } else if (const std::size_t attack = kAttackButtons.find(letter);
               attack != std::string_view::npos) {
      step.attack |= static_cast<AttackButtons>(1U << attack);
    } else if (letter != ' ' && letter != '+') {
      throw InputError(in_quotes(letters) +
                       " holds a letter that is no button. Use L R U D, J to jump, B to run, C to "
                       "sneak, S to dash, and A X Y Z to attack");
    }
  }
  const Vec direction{(arrows[0] ? 1 : 0) - (arrows[2] ? 1 : 0),
                      (arrows[1] ? 1 : 0) - (arrows[3] ? 1 : 0)};
  if (direction != Vec{}) step.direction = direction;
}

void read_step_duration(const Value& ticks, const Scale& scale, ScriptStep& step) {
  const Field field{"ticks", Type::time, kRequired, "", 1};
  const auto bounds = ticks.one_or_many();
  if (bounds.empty() || bounds.size() > 2) ticks.fail_expecting("a time, or [shortest, longest]");
  step.fewest_ticks = read_quantity(bounds.front(), field, scale);
  step.most_ticks = read_quantity(bounds.back(), field, scale);
  if (step.fewest_ticks > step.most_ticks) ticks.fail("the shorter time comes first");
}

ScriptPlan read_recorded_plan(const Value& buttons, const Scale& scale) {
  ScriptPlan plan;
  for (const Value& item : buttons.items()) {
    if (!item.is_list() || item.items().size() != 2) item.fail_expecting("[BUTTONS, TICKS]");
    ScriptStep& step = plan.steps.emplace_back();
    const std::string& letters = item.items()[0].text();
    item.with_error_location([&] { add_buttons(letters, step); });
    read_step_duration(item.items()[1], scale, step);
  }
  return plan;
}

std::vector<RecordedTick> read_recording(const Path& path, bool with_positions) {
  const RecordingTable table =
      read_recording_table(path, with_positions ? kRecordingColumns.size() : 2);
  if (table.rows.empty()) throw InputError(path.string() + ": it has no rows");
  std::vector<std::string> numbers;
  for (const RecordingRow& row : table.rows)
    numbers.insert(numbers.end(), row.cells.begin() + 2, row.cells.end());
  // A game writes no thousands marks, so a comma with no point anywhere is the decimal mark.
  const auto any_has = [&](char sign) {
    return std::ranges::any_of(
        numbers, [&](const std::string& text) { return text.find(sign) != std::string::npos; });
  };
  const DecimalMark mark = any_has(',') && !any_has('.') && table.separator != ','
                               ? DecimalMark::comma
                               : detect_decimal_mark(numbers, table.separator);
  std::vector<RecordedTick> ticks;
  for (const RecordingRow& row : table.rows) {
    with_error_prefix(fmt::format("{}, line {}", path.string(), row.line), [&] {
      RecordedTick recorded{tick_in(row, mark), std::string(without_csv_guard(row.cells[1]))};
      if (!ticks.empty() && recorded.tick <= ticks.back().tick)
        throw InputError(fmt::format("tick {} follows tick {}; a file holds one play, in order",
                                     recorded.tick, ticks.back().tick));
      ScriptStep checked;
      add_buttons(recorded.buttons, checked);
      if (with_positions) recorded.position = {number_in(row, 2, mark), number_in(row, 3, mark)};
      to_vec(recorded.position);
      ticks.push_back(std::move(recorded));
    });
  }
  return ticks;
}

Value held_buttons(std::span<const RecordedTick> rows) {
  std::vector<std::pair<std::string, Tick>> runs{{"", std::max(0, rows.front().tick - 1)}};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].buttons != runs.back().first) runs.emplace_back(rows[i].buttons, 0);
    runs.back().second +=
        (i + 1 < rows.size() ? rows[i + 1].tick : rows[i].tick + 1) - std::max(1, rows[i].tick);
  }
  Value list = Value::list();
  for (const auto& [buttons, ticks] : runs) {
    if (ticks > 0) list.items().push_back(Value::list({buttons, ticks}));
  }
  return list;
}

void inline_recording(Value& document) {
  const Value& player = document["player"];
  if (!player.is_object() || !player["params"].is_object() || player["params"]["file"].is_null())
    return;
  const Value file = player["params"]["file"];
  const bool is_played =
      player["bot"].is_null() || (player["bot"].is_text() && player["bot"].text() == "recording");
  Value& params = *document.find("player")->find("params");
  params.erase("file");
  if (!is_played) return;
  const Path path = resolve_path(file);
  params.set("buttons", with_error_context(file.where(), [&] {
                          return held_buttons(read_recording(path, false));
                        }).with_location_of(file));
}

}  // namespace peril
