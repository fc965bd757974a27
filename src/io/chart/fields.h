#pragma once

#include "core/field.h"

// The keys of a chart file.
namespace peril::fields {

const Fields& chart();
const Fields& parameter();
const Fields& variable();
const Fields& state();
const Fields& rule();
const Fields& exit();
const Fields& attack();
const Fields& phase();
// A chart's `body`, whose keys a kind or an enemy may also give.
const Fields& body();

}  // namespace peril::fields
