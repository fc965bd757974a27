#include "scenario/overrides.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace peril {

std::optional<Value> Overrides::apply(const std::string& name, Site& site) {
  if (overrides_->is_null()) return Value::object();
  names_.push_back(name);
  Value settings = (*overrides_)[name];
  if (settings.is_null()) return Value::object();
  if (settings.is_flag() && !settings.flag()) return std::nullopt;
  if (!settings.is_object()) settings.fail_expecting("an object of settings, or false");
  for (const char* key : {"id", "at", "type", "kind"}) {
    if (!settings[key].is_null())
      settings[key].fail(R"(this is for the whole entry. To move one match, give "shift")");
  }
  if (const Value& given = settings["shift"]; !given.is_null()) {
    const Vec shift = read_point(given, scale_);
    site.position = given.with_error_location([&] {
      return to_vec({to_pixels(site.position.x) + to_pixels(shift.x),
                     to_pixels(site.position.y) + to_pixels(shift.y)});
    });
    if (site.bottom) *site.bottom += shift.y;
    for (Box& box : site.boxes) box = box.moved(shift);
  }
  settings.erase("shift");
  return settings;
}

void Overrides::warn_of_unused(Warnings& warnings) const {
  for (const auto& [name, settings] : overrides_->members()) {
    if (settings.is_null() || std::ranges::count(names_, name) > 0) continue;
    warnings.push_back(fmt::format("{}: it has no effect, since no enemy or thing is named {}{}",
                                   settings.where(), in_quotes(name), suggestion(name, names_)));
  }
}

}  // namespace peril
