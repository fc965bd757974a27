#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "level/subject.h"

namespace peril {

struct Selection {
  std::vector<Cell> cells;  // Of matching tiles: each once, row by row.
  std::vector<const Object*> objects;

  bool empty() const { return cells.empty() && objects.empty(); }
};

// Picks tiles and objects from a level: "layer=Ground,collides=true".
class Selector {
 public:
  // Throws InputError if the text is no selector.
  explicit Selector(std::string_view text);

  // Whether text is meant as a selector, rather than as a name.
  static bool looks_like_one(std::string_view text);

  bool matches(const Subject& subject) const;
  Selection select(const Level& level) const;

  // The message for a selector that matches nothing, with what the level holds in its place.
  std::string explain_no_match(const Level& level) const;

  struct Term {
    std::string key;
    std::string pattern;
    bool negated = false;
  };

 private:
  std::string text_;
  std::vector<Term> terms_;
};

// Whether `text` fits a pattern in which `*` stands for any run of characters.
bool fits_pattern(std::string_view text, std::string_view pattern);

}  // namespace peril
