#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace peril {

// A progress bar with the time left, on standard error. It shows only on a terminal, and clears
// itself.
class Progress {
 public:
  // With an unknown total, the bar shows only the count and the time so far.
  static constexpr std::int64_t kUnknown = 0;

  explicit Progress(std::int64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void set_total(std::int64_t total) { total_ = total; }
  void show(std::int64_t done);
  // Call clear() before printing anything else.
  void clear() const;
  double seconds() const;

 private:
  std::string line(std::int64_t done, double seconds) const;

  std::int64_t total_;
  bool visible_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double last_shown_ = 0;  // seconds from the start
};

}  // namespace peril
