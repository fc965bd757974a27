#include "logs/block_parser.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/hash.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr std::size_t kMaxValuesListed = 8;
constexpr std::size_t kSampleRowsPerBlock = 256;

class BlockParser {
 public:
  BlockParser(const LogLayout& layout, const RowFilters& filters, ParsedBlock& block)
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
  ParsedBlock* block_;
  CsvRows rows_;
  std::size_t named_columns_ = layout_->header.size();
  std::vector<int> counted_columns_;
  std::size_t next_sample_ = SIZE_MAX;  // bytes left in the block
  fast_float::parse_options number_format_;
  std::string_view match_;
  std::uint32_t match_hash_ = static_cast<std::uint32_t>(hash_of(match_));
  std::string_view bad_number_;
};

}  // namespace

void parse_block(const LogLayout& layout, const RowFilters& filters, ParsedBlock& block) {
  BlockParser(layout, filters, block).parse();
}

}  // namespace peril
