#pragma once

#include <map>
#include <string>

#include "heat/heat.h"
#include "io/log/scan.h"

namespace peril {

// Watches the rows of logs for signs that they are not what they are taken for.
class Doubts {
 public:
  void note(const LogText& text, const LogBlock& block);
  Warnings warnings() const;

 private:
  // The rows for each value of a column that should have one.
  struct Mixture {
    std::string column;
    std::map<std::string, std::int64_t, std::less<>> rows;

    void note(const LogText& text, LogRole role, const LogBlock::Runs& runs);
    std::string describe() const;
  };

  Mixture maps_;
  Mixture events_;
  std::map<std::string, std::string> texts_by_column_;  // Of the victim's x.
  std::int64_t positions_ = 0;
  std::int64_t zeros_ = 0;
};

// Warns where many deaths lie where no position was sampled, and throws InputError where most do.
void check_exposure(const Heat& heat, Warnings& warnings);

}  // namespace peril
