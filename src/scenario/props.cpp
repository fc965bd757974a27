#include <fmt/core.h>

#include <set>

#include "core/assert.h"
#include "core/text.h"
#include "scenario/entries.h"
#include "scenario/fields.h"
#include "scenario/merge.h"
#include "scenario/moving_props.h"
#include "scenario/readers.h"
#include "validate/explain.h"

namespace peril {
namespace {

using Kind = Prop::Type;

constexpr int kCheckpointNudgeCells = 2;

std::string_view name_of(Kind kind) { return Prop::kTypeNames[static_cast<std::size_t>(kind)]; }

// Lists types as "pickup, switch or block".
std::string any_of_types(std::initializer_list<Kind> types) {
  std::string text;
  for (const Kind& type : types) {
    if (!text.empty()) text += &type == std::prev(types.end()) ? " or " : ", ";
    text += name_of(type);
  }
  return text;
}

void check_keys_for_type(const Value& entry, Kind kind) {
  static constexpr auto kKeysByType =
      std::to_array<std::string_view>({"health extra_hits", "needs count", "opens", "",
                                       "damage on off offset path speed pause delay loop",
                                       "offset path speed pause delay loop one_way",
                                       "speed height direction lock", "health extra_hits gives"});
  for (const auto& [key, value] : entry.members()) {
    std::vector<std::string> owners;
    for (std::size_t type = 0; type < kKeysByType.size(); ++type) {
      if (std::ranges::count(split(kKeysByType[type], ' '), key) > 0)
        owners.emplace_back(Prop::kTypeNames[type]);
    }
    if (!owners.empty() && std::ranges::count(owners, name_of(kind)) == 0 && !value.is_null())
      value.fail(fmt::format("this is for a {}, and the thing is a {}", joined(owners, " or a "),
                             name_of(kind)));
  }
}

// Returns the cells whose centres the boxes cover. A door thinner than a cell takes the cells that
// its middle runs through.
std::vector<Cell> cells_of(const std::vector<Box>& boxes, const GridLayout& layout) {
  std::set<int> indices;
  const Box map = layout.bounds();
  const Vec half{layout.cell_size().x / 2, layout.cell_size().y / 2};
  for (const Box& box : boxes) {
    if (!box.overlaps(map)) continue;
    const Cell middle = layout.nearest_cell(box.centre());
    const Cell first = layout.nearest_cell(box.low + half - Vec{1, 1});
    const Cell last = layout.nearest_cell(box.high - half - Vec{1, 1});
    for (int y = std::min(first.y, middle.y); y <= std::max(last.y, middle.y); ++y) {
      for (int x = std::min(first.x, middle.x); x <= std::max(last.x, middle.x); ++x)
        indices.insert(layout.index({x, y}));
    }
  }
  std::vector<Cell> cells;
  cells.reserve(indices.size());
  for (const int index : indices) cells.push_back(layout.cell_at(index));
  return cells;
}

class PropReader {
 public:
  PropReader(const Places& places, WorldDef& world_def, Warnings& warnings)
      : places_(&places), world_def_(&world_def), warnings_(&warnings) {}

  void read_entry(const Value& entry, Overrides& overrides) {
    const Settings given(entry, fields::prop());
    const std::string id = id_of_entry(entry);
    const auto kind = static_cast<Kind>(read_choice(given["type"], given.field("type")));
    claim_id(id, entry, taken_);
    check_keys_for_type(entry, kind);
    const std::vector<Site> sites = places_->areas(given["at"], given["optional"].flag());
    for (Site site : sites) {
      const std::string name = match_name(id, site, sites.size() == 1);
      const std::optional<Value> own = overrides.apply(name, site);
      if (!own) continue;
      check_keys_for_type(*own, kind);
      Value merged = entry;
      merge_into(merged, *own);
      Prop prop{kind, world_def_->strings.add(name), world_def_->strings.add(id), site.position,
                site.boxes};
      with_error_context("the thing " + in_quotes(name), [&] {
        values_.push_back(with_object_properties(merged, site, places_->level()));
        read_settings(Settings(values_.back(), fields::prop(), places_->scale()), site, prop);
      });
      world_def_->props.push_back(std::move(prop));
    }
  }

  // Links are resolved in a second pass, since a door may name a key that is listed after it.
  void link() {
    std::vector<Prop>& props = world_def_->props;
    PERIL_ASSERT(values_.size() == props.size());
    for (int index = 0; index < std::ssize(props); ++index) {
      const Settings settings(values_[index], fields::prop(), places_->scale());
      if (settings.has("needs")) {
        props[index].needs =
            resolve_props(settings["needs"], {Kind::pickup, Kind::lever, Kind::block});
        props[index].needed = read_count(settings, static_cast<int>(props[index].needs.size()));
      }
      if (!settings.has("opens")) continue;
      for (const int door : resolve_props(settings["opens"], {Kind::door}))
        props[door].switches.push_back(index);
    }
  }

  void index_by_cell() {
    const std::vector<Prop>& props = world_def_->props;
    std::vector<BoxIndex::Item> doors;
    std::vector<BoxIndex::Item> others;
    std::vector<Platform> platforms;
    for (int index = 0; index < std::ssize(props); ++index) {
      const Prop& prop = props[index];
      if (prop.type == Kind::platform) {
        world_def_->platforms.push_back(index);
        platforms.push_back(prop.platform_at(0));
      } else if (!prop.path.empty()) {
        world_def_->moving_hazards.push_back(index);
      } else {
        for (const Box& box : prop.boxes)
          (prop.type == Kind::door ? doors : others).push_back({box, index});
        if (prop.gift_box) others.push_back({*prop.gift_box, index});
      }
    }
    if (platforms.size() + world_def_->moving_hazards.size() > limits::kMovingProps)
      throw InputError(fmt::format("past the limit of {} platforms and moving hazards",
                                   grouped(limits::kMovingProps)));
    world_def_->grid.set_platforms(platforms);
    world_def_->door_index = BoxIndex(world_def_->grid.layout(), std::move(doors));
    world_def_->prop_index = BoxIndex(world_def_->grid.layout(), std::move(others));
  }

 private:
  void read_settings(const Settings& settings, const Site& site, Prop& prop) {
    const Vec tile = world_def_->grid.layout().cell_size();
    // A line that places a moving thing is its path, and not its shape.
    const bool is_on_line = settings.has("path") && site.object && site.object->is_line();
    if (is_on_line) prop.position = to_vec(site.object->outline.front());
    const bool is_point = is_on_line || (prop.boxes.size() == 1 &&
                                         prop.boxes[0].high - prop.boxes[0].low == Vec{1, 1});
    if (settings.has("size")) {
      prop.boxes = {Box::around(prop.position, read_half_size(settings["size"], places_->scale()))};
    } else if (is_point) {
      prop.boxes = {Box::around(prop.position, {tile.x / 2, tile.y / 2})};
    }
    prop.health = settings.quantity("health");
    prop.extra_hits = settings.quantity("extra_hits");
    if (prop.type == Kind::door) build_door(settings, prop);
    if (prop.type == Kind::block) build_block(settings, prop);
    if (prop.type == Kind::spring) read_spring(settings, *world_def_, prop);
    if (prop.type == Kind::platform) read_platform(settings, *places_, *world_def_, prop);
    if (prop.type != Kind::hazard) return;
    prop.path = read_path(settings, *places_, prop.position);
    if (settings.has("on") != settings.has("off"))
      settings[settings.has("on") ? "on" : "off"].fail(R"(a timed hazard has both "on" and "off")");
    prop.damage = settings.quantity("damage");
    if (!settings.has("on")) return;
    prop.on = settings.quantity("on");
    prop.off = settings.quantity("off");
    prop.offset = settings.quantity("offset");
  }

  // A block is a wall, unless the level makes it solid only from below.
  void build_block(const Settings& settings, Prop& block) {
    Grid& grid = world_def_->grid;
    const std::vector<Cell> cells = cells_of(block.boxes, grid.layout());
    if (!cells.empty()) block.boxes.clear();
    for (const Cell cell : cells) {
      if (!grid.is(cell, kSolid | kCeiling)) grid.add_wall(cell);
      block.boxes.push_back(grid.layout().box(cell));
    }
    if (settings.choice("gives") != "on_top") return;
    if (!world_def_->is_side_view)
      settings["gives"].fail("nothing is on top of a block in a top view");
    const Box box = bounds_of(block.boxes);
    block.gift_box = {{box.low.x, box.low.y - grid.layout().cell_size().y},
                      {box.high.x, box.low.y}};
  }

  // Levels often draw a door over a wall, so a door replaces whatever terrain its cells had.
  void build_door(const Settings& settings, Prop& door) {
    const GridLayout& layout = world_def_->grid.layout();
    door.cells = cells_of(door.boxes, layout);
    std::erase_if(door.cells, [&](Cell cell) { return world_def_->grid.is(cell, kDoor); });
    if (door.cells.empty()) {
      warnings_->push_back(
          fmt::format("{}: the door {} is off the map or under another, and has no effect",
                      settings["at"].where(), in_quotes(world_def_->strings.text(door.name))));
    }
    if (settings.has("count") && !settings.has("needs"))
      settings["count"].fail(R"("count" goes with "needs")");
    door.boxes.clear();
    for (const Cell cell : door.cells) {
      world_def_->grid.add_door(cell);
      door.boxes.push_back(layout.box(cell));
    }
    world_def_->doors.push_back(static_cast<int>(world_def_->props.size()));
  }

  // Finds props by name or by place. A link between objects in the editor arrives as a place.
  std::vector<int> resolve_props(const Value& value, std::initializer_list<Kind> kinds) const {
    std::set<int> matches;
    const bool is_single =
        !value.is_list() || (!value.items().empty() && looks_like_quantity(value.items().front()));
    for (const Value& item : is_single ? std::span(&value, 1) : value.one_or_many()) {
      if (item.is_text() && !Selector::looks_like_selector(item.text())) {
        std::ranges::copy(props_named(item, *world_def_, kinds),
                          std::inserter(matches, matches.end()));
        continue;
      }
      for (const Site& site : places_->sites(item))
        matches.insert(prop_at(site.position, kinds, item));
    }
    return {matches.begin(), matches.end()};
  }

  int prop_at(Vec position, std::initializer_list<Kind> kinds, const Value& place) const {
    PERIL_ASSERT(kinds.size() > 0);
    int found = kNowhere;
    for (int index = 0; index < std::ssize(world_def_->props); ++index) {
      const Prop& prop = world_def_->props[index];
      if (std::ranges::count(kinds, prop.type) == 0) continue;
      if (prop.position == position) return index;
      if (std::ranges::any_of(prop.boxes, [&](const Box& box) { return box.contains(position); }))
        found = index;
    }
    if (found == kNowhere)
      place.fail(
          fmt::format("there is no {} at {}", name_of(*kinds.begin()), place_text(position)));
    return found;
  }

  const Places* places_;
  WorldDef* world_def_;
  Warnings* warnings_;
  std::set<std::string> taken_;
  std::vector<Value> values_;  // Each prop's entry, with its object's properties filled in.
};

}  // namespace

void read_props(const Value& props, const Places& places, Overrides& overrides, WorldDef& world_def,
                Warnings& warnings) {
  PropReader reader(places, world_def, warnings);
  for (const Value& entry : props.one_or_many()) reader.read_entry(entry, overrides);
  reader.link();
  world_def.grid.cut_doors_out_of_shapes();
  props.with_error_location([&] { reader.index_by_cell(); });
}

void fit_props_to_player(const Value& props, Scenario& scenario) {
  WorldDef& world_def = scenario.world_def;
  const Abilities& abilities = scenario.player.abilities;
  world_def.door_reach = {std::max(abilities.full_stick(), abilities.dash.speed) + 1,
                          abilities.top_speed() + 1};
  const Vec half = scenario.player.def.half;
  for (Prop& prop : world_def.props) {
    if (prop.type != Kind::checkpoint) continue;
    if (world_def.is_side_view) prop.position.y = prop.boxes.back().high.y - half.y;
    if (world_def.grid.fits(Box::around(prop.position, half))) continue;
    const std::optional<Vec> clear =
        nearest_fit(world_def.grid, prop.position, half, kCheckpointNudgeCells);
    if (!clear) {
      props.fail(fmt::format("the player fits nowhere near the checkpoint {} at {}",
                             in_quotes(scenario.text(prop.name)), place_text(prop.position)));
    }
    prop.position = *clear;
  }
}

std::vector<int> props_named(const Value& names, const WorldDef& world_def,
                             std::initializer_list<Prop::Type> types) {
  std::set<int> matches;
  for (const Value& name : names.one_or_many()) {
    std::set<std::string> known;
    bool found = false;
    for (int index = 0; index < std::ssize(world_def.props); ++index) {
      const Prop& prop = world_def.props[index];
      if (std::ranges::count(types, prop.type) == 0) continue;
      known.insert(world_def.strings.text(prop.entry));
      if (!matches_glob(world_def.strings.text(prop.entry), name.text()) &&
          !matches_glob(world_def.strings.text(prop.name), name.text()))
        continue;
      matches.insert(index);
      found = true;
    }
    if (!found) name.fail(unknown(any_of_types(types), name.text(), {known.begin(), known.end()}));
  }
  return {matches.begin(), matches.end()};
}

}  // namespace peril
