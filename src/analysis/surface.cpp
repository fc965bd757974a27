#include "analysis/surface.h"

namespace peril {

Surface surface_of(const Counts& counts, const Counts& presence, double factor) {
  using Evidence = Surface::Evidence;
  Surface surface;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    surface.values.push_back(static_cast<double>(counts[i]) * factor);
    const bool is_known = counts[i] > 0 || (!presence.empty() && presence[i] > 0);
    surface.evidence.push_back(is_known ? Evidence::enough : Evidence::none);
  }
  return surface;
}

}  // namespace peril
