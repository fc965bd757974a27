#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "import/splices.h"

namespace peril {

// Where one value lies in the text of valid JSON. A parser would not say, and printing its result
// again would change every line of a file that is under version control.
class JsonSpan {
 public:
  JsonSpan() = default;
  // Finds the document's root. The text must outlive all of its spans.
  static JsonSpan root_of(std::string_view document);

  std::string_view bytes() const { return bytes_; }
  bool exists() const { return !bytes_.empty(); }

  // These give a missing value, no items, the fallback or no text for a value of another kind.
  JsonSpan operator[](std::string_view key) const;
  std::vector<JsonSpan> items() const;
  double number(double fallback = 0) const;
  std::string text() const;

  // Sets a member of this object to that JSON, and adds it if it is missing.
  void set(Splices& splices, std::string_view key, const std::string& json) const;
  // Drops items of this list and appends others, which are spaced as the list's own are.
  void edit_list(Splices& splices, const std::function<bool(const JsonSpan&)>& is_dropped,
                 const std::vector<std::string>& added) const;
  void append(Splices& splices, const std::string& item) const;

 private:
  explicit JsonSpan(std::string_view bytes) : bytes_(bytes) {}
  // A list's items, or an object's keys and values in turn.
  std::vector<JsonSpan> children() const;

  std::string_view bytes_;
};

}  // namespace peril
