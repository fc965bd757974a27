#pragma once

#include "core/field.h"

// The keys of a scenario file. A default is frozen for its `format`.
namespace peril::fields {

const Fields& scenario();
const Fields& map();
const Fields& learning();
const Fields& expectation();
const Fields& player();
const Fields& player_attack();
const Fields& goal_step();
const Fields& thing();
const Fields& persona();
const Fields& kind();
const Fields& enemy();
const Fields& bot_params();
const Fields& script_step();

}  // namespace peril::fields
