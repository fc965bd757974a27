#include "logs/scan.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/text.h"
#include "files/csv/stream.h"
#include "logs/block_parser.h"
#include "logs/pipeline.h"
#include "platform/process.h"

namespace peril {
namespace {

// More threads would only wait for the one that consumes the rows.
constexpr int kMaxThreads = 6;
constexpr std::size_t kBlocksPerThread = 2;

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
    std::vector<ParsedBlock> blocks(threads * kBlocksPerThread);
    const auto read = [&](std::size_t slot) {
      blocks[slot].clear();
      return stream_->next_block(table_.layout.separator, blocks[slot].text);
    };
    const auto parse = [&](std::size_t slot) {
      parse_block(table_.layout, filters_, blocks[slot]);
    };
    const auto consume = [&](std::size_t slot) { consume_block(blocks[slot], visit); };
    run_pipeline({read, parse, consume}, blocks.size(), threads);
    report_defects();
  }

 private:
  void consume_block(ParsedBlock& block, const BlockVisitor& visit) {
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
