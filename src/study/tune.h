#pragma once

#include "analysis/tuning.h"
#include "study/vary.h"

namespace peril {

// `varied` is PATH=LOW..HIGH, and `target` METRIC=VALUE. Each value tried gets the batch's
// episodes, and one that comes close several times as many. Throws InputError.
Tuning tune(std::string_view varied, std::string_view target, const Variant& load,
            const Batch& batch, const OnPlayed& on_played);

}  // namespace peril
