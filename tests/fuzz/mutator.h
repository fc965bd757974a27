#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/random.h"
#include "fuzz/targets.h"

namespace peril::fuzz {

// Changes whole numbers, words and bracketed parts. Most changes of single bytes only break the
// syntax, and so never reach what reads the values.
class Mutator {
 public:
  // It takes its spare parts from the target's seeds and words.
  explicit Mutator(const Target& target);

  // With one change.
  std::string mutated(std::string text, Random& random) const;

 private:
  std::vector<std::string> words_;    // Without their quotes.
  std::vector<std::string> values_;   // Numbers, quoted text and bracketed parts.
  std::vector<std::string> members_;  // A JSON member, an XML attribute or a line.
};

}  // namespace peril::fuzz
