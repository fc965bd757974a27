#include "analysis/gate/sums.h"

#include <algorithm>

namespace peril {

void Sums::add(double counted, double out_of, std::int64_t episode) {
  if (out_of == 0) return;
  count += counted;
  per += out_of;
  count_squares += counted * counted;
  products += counted * out_of;
  per_squares += out_of * out_of;
  if (counted > highest.ratio * out_of) highest = {counted / out_of, episode};
  if (counted < lowest.ratio * out_of) lowest = {counted / out_of, episode};
}

Sums Sums::among(std::int64_t episodes) const {
  Sums all = *this;
  all.per = all.per_squares = static_cast<double>(episodes);
  if (all.per > per) all.lowest.ratio = 0;
  return all;
}

Figure Sums::figure(double factor) const {
  const double ratio = count / per;
  const double spread = count_squares - 2 * ratio * products + ratio * ratio * per_squares;
  const bool are_all_alike = highest.ratio <= lowest.ratio;
  return {ratio * factor, are_all_alike ? 0 : std::sqrt(std::max(0.0, spread)) / per * factor};
}

double Sums::event(double factor) const {
  return (count > 0 ? count_squares / count : 1) / per * factor;
}

}  // namespace peril
