#include "logs/scan.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/hash.h"
#include "core/text.h"
#include "files/csv/stream.h"
#include "logs/pipeline.h"
#include "platform/process.h"

namespace peril {
namespace {

// More threads would only wait for the one that consumes the rows.
constexpr int kMaxThreads = 6;
constexpr std::size_t kBlocksPerThread = 2;
constexpr std::size_t kMaxValuesListed = 8;
constexpr std::size_t kSampleRowsPerBlock = 256;

enum Defect : std::uint8_t {
  kNoPosition,
  kNoNumber,
  kTooWide,
  kTooNarrow,
  kNoSeconds,
  kNothingToCompare,
  kAboveHeader,
  kDefects
};

struct DefectCount {
  std::int64_t count = 0;
  std::int64_t line = 0;
  std::string example;

  void add(std::int64_t at, std::string_view text) {
    if (count++ > 0) return;
    line = at;
    example = text;
  }
};

struct ValueFilter {
  int column = 0;
  bool is_negated = false;
  std::set<std::string, std::less<>> values;
};

struct NumberFilter {
  int column = 0;
  WhereClause clause;
};

struct RowFilters {
  std::vector<ValueFilter> values;
  std::vector<NumberFilter> numbers;
};

// Line numbers are relative to the start of the block until it is consumed.
struct Block : LogBlock {
  std::string text;
  std::array<DefectCount, kDefects> defects;
  std::int64_t lines = 0;
  std::int64_t rows_read = 0;
  std::set<std::string> filtered_values;  // Some of the values that a filter rejected.
  DefectCount error;

  // Resets the block, but keeps the memory of its large buffers.
  void clear() {
    *this = {{std::move(rows), std::move(strings)}, std::move(text)};
    rows.clear();
    strings.clear();
  }
};

class BlockParser {
 public:
  BlockParser(const LogLayout& layout, const RowFilters& filters, Block& block)
      : layout_(&layout), filters_(&filters), block_(&block), rows_(block.text, layout.separator) {
    while (layout.header[named_columns_ - 1].empty()) --named_columns_;
    block.runs.resize(layout.header.size());
    for (int column = 0; column < std::ssize(layout.kinds); ++column) {
      const ColumnKind kind = layout.kinds[column];
      if (kind == ColumnKind::level || kind == ColumnKind::event || kind == ColumnKind::victim)
        counted_columns_.push_back(column);
    }
    // If the decimal mark is unknown, every number that has one takes the slow path.
    if (layout.decimal == DecimalMark::comma) number_format_.decimal_point = ',';
    if (layout.decimal == DecimalMark::unknown) number_format_.decimal_point = '\0';
  }

  void parse() {
    try {
      while (rows_.next()) read_row();
    } catch (const InputError& error) {
      block_->error.add(rows_.line(), error.what());
    }
    block_->lines = rows_.lines_read();
  }

 private:
  std::string_view text(LogRole role) const { return rows_[layout_->columns[role]]; }

  // This fast path parses nearly every number.
  bool read_plain_number(std::string_view cell, double& value) const {
    const auto [rest, error] = fast_float::from_chars_advanced(
        cell.data(), cell.data() + cell.size(), value, number_format_);
    return error == std::errc() && rest == cell.end() && std::isfinite(value);
  }

  void note_filtered(int column) const {
    if (block_->filtered_values.size() < kMaxValuesListed)
      block_->filtered_values.emplace(rows_[column]);
  }

  bool passes(const NumberFilter& filter) const {
    const std::string_view cell = rows_[filter.column];
    const std::string& name = layout_->header[filter.column];
    double number = 0;
    if (cell.empty() || !read_plain_number(cell, number)) {
      if (is_missing(cell)) {
        block_->defects[kNothingToCompare].add(rows_.line(), name);
        return false;
      }
      const std::optional<double> written = parse_decimal(cell, layout_->decimal);
      if (!written)
        throw InputError(
            fmt::format("its {} is {}, which is no number, so --where cannot compare it with {}",
                        in_quotes(name), in_quotes(cell), filter.clause.value));
      number = *written;
    }
    if (filter.clause.accepts(number)) return true;
    note_filtered(filter.column);
    return false;
  }

  // Values are tested first, so that a row of another kind need not hold the numbers.
  bool passes_filters() const {
    for (const ValueFilter& filter : filters_->values) {
      if (filter.values.contains(rows_[filter.column]) != filter.is_negated) continue;
      note_filtered(filter.column);
      return false;
    }
    return std::ranges::all_of(filters_->numbers,
                               [&](const NumberFilter& filter) { return passes(filter); });
  }

  bool read(LogRole role, double& value) {
    const std::string_view cell = text(role);
    if (cell.empty()) return false;
    if (read_plain_number(cell, value)) return true;
    const std::optional<double> written = parse_decimal(cell, layout_->decimal);
    if (!written && !is_missing(cell) && bad_number_.empty()) bad_number_ = cell;
    value = written.value_or(0);
    return written.has_value();
  }

  void read(LogRole x_role, LogRole y_role, std::optional<Point>& point) {
    Point& at = point.emplace();
    const bool has_x = read(x_role, at.x);
    if (!read(y_role, at.y) || !has_x) point.reset();
  }

  void read_row() {
    if (rows_.is_blank_from(0)) return;
    ++block_->rows_read;
    if (rows_.spans_lines()) check_quotes(rows_, *layout_, 1);
    if (!rows_.is_blank_from(layout_->header.size()))
      return block_->defects[kTooWide].add(rows_.line(), {});
    if (!passes_filters()) return;
    if (rows_.fields().size() < named_columns_) block_->defects[kTooNarrow].add(rows_.line(), {});
    bad_number_ = {};
    LogRow& row = block_->rows.emplace_back();
    row.line = static_cast<std::int32_t>(rows_.line());
    const bool is_position = layout_->has(LogRole::x);
    read(is_position ? LogRole::x : LogRole::victim_x, is_position ? LogRole::y : LogRole::victim_y,
         row.at);
    read(LogRole::killer_x, LogRole::killer_y, row.killer_at);
    if (!read(LogRole::seconds, row.seconds) && row.at && layout_->has(LogRole::seconds))
      block_->defects[kNoSeconds].add(row.line, text(LogRole::seconds));
    if (!bad_number_.empty()) {
      block_->defects[kNoNumber].add(row.line, bad_number_);
    } else if (!row.at) {
      block_->defects[kNoPosition].add(row.line, {});
    }
    if (!row.at && !row.killer_at) return block_->rows.pop_back();
    if (text(LogRole::match) != match_)
      match_hash_ = static_cast<std::uint32_t>(hash_of(match_ = text(LogRole::match)));
    row.match = match_hash_;
    block_->strings.push_back({text(LogRole::killer), text(LogRole::state), text(LogRole::cause),
                               text(LogRole::time), text(LogRole::map), rows_[layout_->person]});
    block_->zeros += row.at == Point() || row.killer_at == Point() ? 1 : 0;
    for (const int column : counted_columns_) {
      LogBlock::Runs& runs = block_->runs[column];
      if (runs.empty() || runs.back().first != rows_[column]) runs.emplace_back(rows_[column], 0);
      ++runs.back().second;
    }
    if (row.at && !is_position && rows_.bytes_left() <= next_sample_) sample(*row.at);
  }

  void sample(Point position) {
    block_->sample_positions.push_back(position);
    for (int column = 0; column < std::ssize(layout_->header); ++column)
      block_->sample_fields.push_back(rows_[column]);
    // The step varies, so that it cannot alias with a pattern in the rows.
    const std::size_t step =
        mix64(rows_.bytes_left()) % (1 + 2 * block_->text.size() / kSampleRowsPerBlock);
    next_sample_ = rows_.bytes_left() - std::min(rows_.bytes_left(), step);
  }

  const LogLayout* layout_;
  const RowFilters* filters_;
  Block* block_;
  CsvRows rows_;
  std::size_t named_columns_ = layout_->header.size();
  std::vector<int> counted_columns_;
  std::size_t next_sample_ = SIZE_MAX;  // bytes left in the block
  fast_float::parse_options number_format_;
  std::string_view match_;
  std::uint32_t match_hash_ = static_cast<std::uint32_t>(hash_of(match_));
  std::string_view bad_number_;
};

RowFilters filters_for(const LogTable& table, const LogOptions& options, Warnings& warnings) {
  RowFilters filters;
  std::map<std::pair<int, bool>, ValueFilter> by_column;
  for (const WhereClause& clause : options.where) {
    const int column = table.layout.column_named(clause.column);
    if (column < 0 && !table.layout.has(LogRole::x))
      throw InputError(fmt::format("{}: --where: {}", table.name,
                                   unknown("column", clause.column, table.layout.header)));
    if (column < 0) {
      warnings.push_back(
          fmt::format("{}: it has no column {}, so --where leaves all of its rows in", table.name,
                      in_quotes(clause.column)));
    } else if (clause.compares_numbers()) {
      filters.numbers.push_back({column, clause});
    } else {
      const bool is_negated = clause.test == WhereClause::Test::not_equal;
      by_column.try_emplace({column, is_negated}, ValueFilter{column, is_negated})
          .first->second.values.insert(clause.value);
    }
  }
  for (const auto& entry : by_column) filters.values.push_back(entry.second);
  const int victim = table.layout.column_named("victim");
  if (table.layout.is_own_kill_log() && !options.pools("victim") &&
      std::ranges::count(filters.values, victim, &ValueFilter::column) == 0)
    filters.values.push_back({victim, false, {"player"}});
  return filters;
}

class TableScanner {
 public:
  TableScanner(CsvStream& stream, LogTable table, const LogOptions& options, Warnings& warnings)
      : stream_(&stream),
        table_(std::move(table)),
        options_(&options),
        warnings_(&warnings),
        next_line_(table_.layout.lines + 1) {
    if (const std::string& z = table_.layout.wider_z; !z.empty()) {
      throw InputError(fmt::format(
          "{}: its z spreads more than its y, so either could be the height. Give --victim-y {} if "
          "the ground is x and z, or else --victim-y {}",
          table_.name, shell_quoted(z), shell_quoted(table_.layout.name_of(LogRole::victim_y))));
    }
    filters_ = filters_for(table_, options, warnings);
    if (const std::vector<std::int64_t>& lines = table_.layout.rows_above_header; !lines.empty())
      defects_[kAboveHeader] = {std::ssize(lines), lines.front()};
  }

  void scan(int threads, const BlockVisitor& visit) {
    std::vector<Block> blocks(threads * kBlocksPerThread);
    const auto read = [&](std::size_t slot) {
      blocks[slot].clear();
      return stream_->next_block(table_.layout.separator, blocks[slot].text);
    };
    const auto parse = [&](std::size_t slot) {
      BlockParser(table_.layout, filters_, blocks[slot]).parse();
    };
    const auto consume = [&](std::size_t slot) { consume_block(blocks[slot], visit); };
    run_pipeline({read, parse, consume}, blocks.size(), threads);
    report_defects();
  }

 private:
  void consume_block(Block& block, const BlockVisitor& visit) {
    if (block.error.count > 0)
      throw InputError(fmt::format("{}, line {}: {}", table_.name, next_line_ + block.error.line,
                                   block.error.example));
    block.first_line = next_line_;
    visit(table_, block);
    for (std::size_t defect = 0; defect < kDefects; ++defect) {
      const DefectCount& more = block.defects[defect];
      if (defects_[defect].count == 0) defects_[defect] = {0, next_line_ + more.line, more.example};
      defects_[defect].count += more.count;
    }
    next_line_ += block.lines;
    rows_read_ += block.rows_read;
    rows_kept_ += std::ssize(block.rows);
    if (filtered_values_.empty()) filtered_values_ = block.filtered_values;
  }

  void report_defects() const {
    if (2 * defects_[kTooWide].count > rows_read_) {
      throw InputError(fmt::format(
          "{}, line {}: most rows have more fields than the header's {}. Decimal commas need "
          "quotes, or semicolons between the fields",
          table_.name, defects_[kTooWide].line, table_.layout.header.size()));
    }
    if (const DefectCount& wide = defects_[kTooWide]; wide.count > 0 && !options_->skips_bad_rows) {
      throw InputError(fmt::format(
          "{}, line {}: this row has more fields than the header's {}, so its columns cannot be "
          "told apart ({} in all). Put text that holds the separator in quotes, or give "
          "--skip-bad-rows",
          table_.name, wide.line, table_.layout.header.size(), counted(wide.count, "such row")));
    }
    if (const DefectCount& no_seconds = defects_[kNoSeconds];
        no_seconds.count > 0 && !options_->ignores_seconds) {
      throw InputError(fmt::format(
          "{}, line {}: its {} is no number, so its time is unknown ({} in all). Fill it in, or "
          "give --sample-seconds",
          table_.name, no_seconds.line, in_quotes(table_.layout.name_of(LogRole::seconds)),
          counted(no_seconds.count, "such row")));
    }
    const auto warn = [&](Defect defect, std::string_view what) {
      const DefectCount& defects = defects_[defect];
      if (defects.count == 0) return;
      warnings_->push_back(fmt::format(
          "{}: {} in {}, first on line {}{}", table_.name, what, counted(defects.count, "row"),
          defects.line, defects.example.empty() ? "" : ": " + in_quotes(defects.example)));
    };
    warn(kAboveHeader, "skipped a position that comes before the header");
    warn(kNothingToCompare, "skipped a row in which --where has no number to compare,");
    warn(kNoPosition, "skipped an empty position");
    warn(kNoNumber, "skipped a position that is no number");
    warn(kTooWide, "skipped all, for more fields than the header has,");
    warn(kTooNarrow, "took the last fields as empty, for fewer than the header has,");
    if (rows_kept_ > 0 || filtered_values_.empty()) return;
    std::vector<std::string> values;
    values.reserve(filtered_values_.size());
    for (const std::string& value : filtered_values_) values.push_back(in_quotes(value));
    warnings_->push_back(fmt::format("{}: --where leaves no row. Among the values there are {}",
                                     table_.name, joined(values, ", ")));
  }

  CsvStream* stream_;
  LogTable table_;
  const LogOptions* options_;
  Warnings* warnings_;
  RowFilters filters_;
  std::int64_t next_line_;
  std::int64_t rows_read_ = 0;
  std::int64_t rows_kept_ = 0;
  std::array<DefectCount, kDefects> defects_;
  std::set<std::string> filtered_values_;
};

LogTable open_table(CsvStream& stream, bool is_position_log, const LogOptions& options) {
  const std::vector<std::string>& columns =
      is_position_log ? options.position_columns : options.kill_columns;
  LogLayout layout = with_error_prefix(stream.name(), [&] {
    return detect_layout(stream.head(), is_position_log, options.names, columns);
  });
  layout.decimal = options.decimal.value_or(layout.decimal);
  if (!options.person.empty()) layout.person = layout.column_named(options.person);
  stream.skip(layout.bytes);
  return {stream.name(), std::move(layout)};
}

}  // namespace

bool LogOptions::pools(std::string_view column) const {
  const auto is_column = [&](const std::string& name) {
    return name == column ||
           (!normalized_name(name).empty() && normalized_name(name) == normalized_name(column));
  };
  const auto choices = std::ranges::count_if(where, [&](const WhereClause& clause) {
    return clause.test == WhereClause::Test::equal && is_column(clause.column);
  });
  return choices > 1 || std::ranges::any_of(pooled, is_column);
}

Warnings scan_log(const Path& path, bool is_position_log, const LogOptions& options,
                  const BlockVisitor& visit) {
  const int threads = std::min({kMaxThreads, platform::processor_count(),
                                options.threads > 0 ? options.threads : kMaxThreads});
  Warnings warnings;
  CsvStream stream(path);
  while (stream.next_table())
    TableScanner(stream, open_table(stream, is_position_log, options), options, warnings)
        .scan(threads, visit);
  return warnings;
}

LogLayout peek_layout(const Path& path, bool is_position_log, const LogOptions& options) {
  CsvStream stream(path);
  stream.next_table();
  return open_table(stream, is_position_log, options).layout;
}

}  // namespace peril
