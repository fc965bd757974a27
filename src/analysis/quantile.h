#pragma once

// For tests of significance. These call the C library, so nothing in summary.json may rest on them.
namespace peril {

// How often a test may find what is not there.
constexpr double kFalseAlarms = 0.05;

// The number of standard errors that a normal value passes, either way, with this chance.
double z_beyond(double chance);
// The same for Student's t.
double t_beyond(double chance, double degrees_of_freedom);
// The chance that Student's t lies farther from 0 than this.
double chance_beyond(double t, double degrees_of_freedom);

}  // namespace peril
