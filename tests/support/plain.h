#pragma once

#include "support/scenarios.h"

namespace peril::test {

// It advances by at most `stride` ticks at a time. With 0, nobody takes a shortcut.
Results played(const Scenario& scenario, int episodes, Tick stride);

// Every kill and every count is the same with the shortcuts as without.
void expect_same_as_plain(const Scenario& scenario, int episodes, Tick stride);

}  // namespace peril::test
