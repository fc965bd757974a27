#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/godot/document.h"
#include "import/splices.h"

namespace peril::godot {

// Finds a document's sections and properties in its text, to splice them.
class SceneText {
 public:
  // Both must outlive this.
  SceneText(const Document& document, std::string_view text);

  // The text runs from the section's heading up to the next one.
  std::string_view of(const Section& section) const;
  // Returns the rest of the line that starts with `start`, or a null view.
  std::string_view line_after(const Section& section, std::string_view start) const;
  // Returns the text inside the quotes of one of the heading's attributes, or a null view.
  std::string_view attribute(const Section& section, std::string_view name) const;

  // Replaces a property whose value is on one line, or adds it under the heading.
  void set(Splices& splices, const Section& section, const std::string& name,
           const std::string& value) const;
  // Spells a value such as Vector2(1, 2) as this version of Godot does.
  std::string constructor(std::string_view name, const std::vector<std::string>& arguments) const;

  std::string_view heading(const Section& section) const;
  const char* line_end() const;

 private:
  const Document* document_;
  std::string_view text_;
  std::vector<std::size_t> line_starts_;
};

}  // namespace peril::godot
