#include "store/grouped_counts_file.h"

#include <fmt/core.h>

#include <limits>

#include "core/error.h"
#include "core/text.h"
#include "files/csv/stream.h"

namespace peril {
namespace {

enum GroupedColumn : std::uint8_t { kTable, kCell, kCounts };

// Calls visit(name, table) for each table.
template <class AnyGrouped, class Visit>
void for_each_table(AnyGrouped& grouped, Visit visit) {
  visit("deaths", grouped.deaths);
  visit("damage", grouped.damage);
  visit("sightings", grouped.sightings);
  visit("exposure", grouped.exposure);
  for (std::size_t i = 0; i < grouped.periods.size(); ++i)
    visit("periods_" + std::to_string(i), grouped.periods[i]);
}

template <class Count, int Columns>
void read_row(const TableRow& row, CellRows<Count, Columns>& table) {
  const std::vector<std::string_view> counts = split(row.text(kCounts), ' ');
  if (counts.size() != Columns) throw InputError(fmt::format("there should be {} counts", Columns));
  auto& cell = table.mutable_row(static_cast<int>(row.integer(kCell, table.cells() - 1)));
  for (int column = 0; column < Columns; ++column)
    cell[column] = static_cast<Count>(
        TableRow::parse_integer(counts[column], std::numeric_limits<Count>::max()));
}

}  // namespace

void write_grouped_counts(const GroupedCounts& grouped, const Path& path) {
  OutputFile file(path);
  file.write("table,cell,counts\n");
  std::string row;
  for_each_table(grouped, [&](const std::string& name, const auto& table) {
    for (int cell = 0; cell < table.cells(); ++cell) {
      if (!table.has(cell)) continue;
      row.assign(name).append(",").append(std::to_string(cell)).append(",");
      for (const auto count : table[cell]) row.append(std::to_string(count)).append(" ");
      row.back() = '\n';
      file.write(row);
    }
  });
  file.close();
}

void read_grouped_counts(const Path& path, GroupedCounts& grouped) {
  read_table(path, {"table", "cell", "counts"}, [&](const TableRow& row) {
    for_each_table(grouped, [&](const std::string& name, auto& table) {
      if (name == row.text(kTable)) read_row(row, table);
    });
  });
}

}  // namespace peril
