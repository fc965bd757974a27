#include "brain/census.h"

namespace peril {

void Trouble::merge(const Trouble& other) {
  const std::int64_t total = episodes + other.episodes;
  if (other.episodes > 0 && (episodes == 0 || other.episode < episode)) *this = other;
  episodes = total;
}

void Census::merge(const Census& other) {
  add_counts(entries, other.entries);
  add_counts(ticks, other.ticks);
  for (std::size_t i = 0; i < troubles.size(); ++i) {
    for (std::size_t fault = 0; fault < kFaultNames.size(); ++fault)
      troubles[i][fault].merge(other.troubles[i][fault]);
  }
}

}  // namespace peril
