#pragma once

#include "heat/strata.h"
#include "io/files.h"

namespace peril {

// strata.csv: a row for each table and cell that has any counts.
void write_strata(const Strata& strata, const Path& path);
// `strata` is empty, and has the run's cells and personas.
void read_strata(const Path& path, Strata& strata);

}  // namespace peril
