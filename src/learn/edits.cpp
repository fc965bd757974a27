#include "learn/edits.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "core/assert.h"
#include "files/json/settings.h"
#include "scenario/chart/library.h"
#include "scenario/merge.h"
#include "scenario/readers.h"
#include "sim/policy.h"

namespace peril {
namespace {

Scale scale_in(const Scenario& scenario) {
  const Point tile = in_pixels(scenario.world_def.grid.layout().cell_size());
  return {tile.x, tile.y, scenario.world_def.tick_rate};
}

Value chart_file_of(const LoadedScenario& loaded, const Value& settings) {
  return ChartLibrary(loaded.document["brains"]).chart(settings["brain"]);
}

// An enemy or a thing goes by its entry and its places, since in some levels its name is its cell.
struct Placed {
  std::string entry;
  std::vector<std::pair<Fixed, Fixed>> places;

  friend auto operator<=>(const Placed&, const Placed&) = default;
};

std::multiset<Placed> placed_in(const Scenario& scenario, const std::vector<std::string>& but) {
  std::multiset<Placed> all;
  const auto add = [&](StringId name, const std::vector<Vec>& places) {
    if (std::ranges::count(but, scenario.text(name)) > 0) return;
    Placed placed{entry_of(scenario.text(name))};
    for (const Vec place : places) placed.places.emplace_back(place.x, place.y);
    all.insert(std::move(placed));
  };
  for (const Enemy& enemy : scenario.enemies) add(enemy.name, own_patrol(scenario, enemy));
  for (const Prop& prop : scenario.world_def.props) {
    std::vector<Vec> places = prop.path.round();
    places.push_back(prop.position);
    add(prop.name, places);
  }
  return all;
}

}  // namespace

std::int64_t links_to(const LoadedScenario& loaded, const std::string& id) {
  const auto is_link = [&](const Property& property) {
    return property.kind == Property::Kind::object && property.text == id;
  };
  std::int64_t links = 0;
  for (const Object& object : loaded.objects) {
    for (const auto& [name, property] : object.tags.properties)
      links += (is_link(property) ? 1 : 0) + std::ranges::count_if(property.items, is_link);
  }
  return links;
}

bool changes_only(const Scenario& before, const Scenario& after,
                  const std::vector<std::string>& names) {
  std::multiset<Placed> others = placed_in(after, {});
  std::set<std::string> closed_entries;
  for (const Placed& placed : placed_in(before, names)) {
    const auto same = others.find(placed);
    if (same == others.end()) return false;
    others.erase(same);
    closed_entries.insert(placed.entry);
  }
  for (const std::string& name : names) closed_entries.erase(entry_of(name));
  return std::ranges::none_of(
      others, [&](const Placed& placed) { return closed_entries.contains(placed.entry); });
}

const Object* object_placing(const LoadedScenario& loaded, const std::string& name) {
  const std::size_t sign = name.find('#');
  if (sign == std::string::npos) return nullptr;
  const auto found = std::ranges::find(loaded.objects, name.substr(sign + 1), &Object::id);
  return found == loaded.objects.end() ? nullptr : &*found;
}

const Value& entry_placing(const LoadedScenario& loaded, std::string_view list,
                           const std::string& name) {
  const std::span<const Value> entries = loaded.document[list].one_or_many();
  const auto found = std::ranges::find(entries, entry_of(name), id_of_entry);
  PERIL_ASSERT(found != entries.end());
  return *found;
}

Value written_settings(const LoadedScenario& loaded, const Enemy& enemy) {
  const std::string& name = loaded.scenario.text(enemy.name);
  Value settings = enemy_settings(entry_placing(loaded, "enemies", name), loaded.document["kinds"]);
  if (const Value& own = loaded.document["overrides"][name]; own.is_object())
    merge_into(settings, own);
  return settings;
}

Declarations written_parameters(const LoadedScenario& loaded, const Enemy& enemy) {
  const Value settings = written_settings(loaded, enemy);
  Declarations parameters =
      declared_parameters(chart_file_of(loaded, settings)["params"], scale_in(loaded.scenario));
  override_defaults(parameters, settings["params"]);
  return parameters;
}

std::string route_parameter(const LoadedScenario& loaded, const Enemy& enemy) {
  const Value route = chart_file_of(loaded, written_settings(loaded, enemy))["route"];
  return is_reference(route) ? route.text().substr(1) : "";
}

std::string property_read_by(const Value& value, const Object& object) {
  if (!value.is_text() || !value.text().starts_with('@')) return "";
  const std::string whole = value.text().substr(1);
  for (const std::string& name : {whole, whole.substr(0, whole.find(' '))}) {
    if (object.tags.properties.contains(name)) return name;
  }
  return "";
}

Value nested(const std::vector<std::string>& keys, Value value) {
  for (const std::string& key : keys | std::views::reverse)
    value = Value::object({{key, std::move(value)}});
  return value;
}

Point in_pixels(Vec point) { return {to_pixels(point.x), to_pixels(point.y)}; }

Value pixels_json(Vec point) {
  const auto number = [](Fixed length) {
    return length % kPixel == 0 ? Value(length / kPixel) : Value(to_pixels(length));
  };
  return Value::list({number(point.x), number(point.y)});
}

Edit overriding(const std::string& name, Value settings) {
  return {{}, nested({"overrides", name}, std::move(settings))};
}

Edit copying(const Object& object, Vec by) {
  return {[id = object.id, by](LevelEditor& level) { level.copy(id, in_pixels(by), {}); }};
}

Edit adding_entry(const LoadedScenario& loaded, const std::string& list, const std::string& stem,
                  Value entry) {
  std::string id = stem;
  for (int number = 2; std::ranges::count(loaded.document[list].one_or_many(), id, id_of_entry) > 0;
       ++number)
    id = stem + '_' + std::to_string(number);
  return {{}, nested({list, id}, std::move(entry))};
}

Ways ways_to_move(const LoadedScenario& loaded, const std::string& name, Vec by) {
  Ways ways;
  const Value& own = loaded.document["overrides"][name];
  // In a text level a move renames the object, and its override would no longer apply.
  if (const Object* object = object_placing(loaded, name); object && own.is_null())
    ways.push_back({[id = object->id, by](LevelEditor& level) { level.move(id, in_pixels(by)); }});
  if (!own["shift"].is_null()) by = by + read_point(own["shift"], scale_in(loaded.scenario));
  ways.push_back(overriding(name, nested({"shift"}, pixels_json(by))));
  return ways;
}

Ways ways_to_remove(const LoadedScenario& loaded, std::string_view list, const std::string& name) {
  Ways ways;
  // To remove an object that another links to would leave the level with a broken link.
  if (const Object* object = object_placing(loaded, name);
      object && links_to(loaded, object->id) == 0) {
    const auto remove = [id = object->id](LevelEditor& level) { level.remove(id); };
    ways.push_back({remove});
    // A selector that now matches nothing is an error, unless its entry is optional.
    ways.push_back({remove, nested({std::string(list), entry_of(name), "optional"}, true)});
  }
  ways.push_back(overriding(name, false));
  return ways;
}

}  // namespace peril
