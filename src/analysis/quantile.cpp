#include "analysis/quantile.h"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace peril {
namespace {

using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using StudentsT = boost::math::students_t_distribution<double, InDoubles>;

}  // namespace

double z_beyond(double chance) {
  return -quantile(boost::math::normal_distribution<double, InDoubles>(), chance / 2);
}

double t_beyond(double chance, double degrees_of_freedom) {
  return -quantile(StudentsT(degrees_of_freedom), chance / 2);
}

double chance_beyond(double t, double degrees_of_freedom) {
  return 2 * cdf(StudentsT(degrees_of_freedom), -std::abs(t));
}

}  // namespace peril
