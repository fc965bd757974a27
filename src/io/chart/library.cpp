#include "io/chart/library.h"

#include "core/text.h"
#include "io/json/parse.h"

namespace peril {

ChartLibrary::ChartLibrary(const Value& own) {
  for (const auto& [name, chart] : own.members()) {
    if (!chart.is_null()) charts_[name] = chart;
  }
  for (const EmbeddedFile& file : builtin_chart_files()) {
    const std::string name = Path(file.name).stem().string();
    if (!charts_.contains(name))
      charts_[name] = parse_json(file.bytes, {"the built-in chart " + name});
  }
}

const Value& ChartLibrary::chart(const Value& name) const {
  const auto found = charts_.find(name.text());
  if (found != charts_.end()) return found->second;
  if (name.text().ends_with(".json"))
    name.fail("this takes a brain's name; give the file a name under \"brains\"");
  name.fail(unknown("brain", name.text(), names()));
}

std::vector<std::string> ChartLibrary::names() const {
  std::vector<std::string> names;
  names.reserve(charts_.size());
  for (const auto& entry : charts_) names.push_back(entry.first);
  return names;
}

}  // namespace peril
