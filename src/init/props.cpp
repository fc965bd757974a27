#include <fmt/core.h>

#include <map>
#include <set>

#include "core/text.h"
#include "files/json/json.h"
#include "init/guesses.h"
#include "validate/explain.h"

namespace peril {
namespace {

constexpr int kHealing = 1;  // hits
constexpr std::string_view kTrapWords = "spike trap flame laser saw";
constexpr const char* kTrapOn = "1 s";
constexpr const char* kTrapOff = "2 s";
// A lethal wall is larger than its cell, so that standing on it counts as touching it.
constexpr const char* kLethalWallSize = "1.1 tiles";
// A switch in a wall is large enough to be touched from the next cell.
constexpr const char* kInWallSize = "2 tiles";

// Whether the door has walls on two opposite sides, and open space on the other two.
bool is_in_doorway(const Site& door, const InitContext& context) {
  Box box = door.boxes.front();
  for (const Box& part : door.boxes) box.high = {std::max(box.high.x, part.high.x), part.high.y};
  const Vec centre = box.centre();
  const Vec tile = context.tile();
  const auto is_wall = [&](Vec point) { return !context.fits(point, {1, 1}); };
  const int above_and_below = (is_wall({centre.x, box.low.y - tile.y / 2}) ? 1 : 0) +
                              (is_wall({centre.x, box.high.y + tile.y / 2}) ? 1 : 0);
  const int left_and_right = (is_wall({box.low.x - tile.x / 2, centre.y}) ? 1 : 0) +
                             (is_wall({box.high.x + tile.x / 2, centre.y}) ? 1 : 0);
  return std::abs(above_and_below - left_and_right) == 2;
}

class PropGuesser {
 public:
  PropGuesser(const InitContext& context, const Entities& entities, Draft& draft)
      : context_(&context), entities_(&entities), draft_(&draft) {
    for (const Site& site : sites_with(entities, {Role::door})) {
      doors_.insert(site.id);
      if (site.object && !site.object->tags.name.empty())
        door_ids_by_name_.emplace(site.object->tags.name, site.id);
    }
  }

  // Keys come first, since doors name them by their groups' ids.
  void add_all() {
    for (const Role role : {Role::key, Role::pickup, Role::health, Role::checkpoint, Role::hazard,
                            Role::lever, Role::door}) {
      for (const EntityGroup& group : *entities_) {
        if (group.role == role) add_group(group);
      }
    }
  }

 private:
  struct Entry {
    Value settings;
    std::string choice;
    std::string evidence;
    std::string alternative;
  };

  // Adds one entry for each distinct outcome among the group's sites.
  void add_group(const EntityGroup& group) {
    std::map<std::string, std::pair<Entry, std::set<std::string>>> outcomes;
    std::set<std::string> unused;
    for (const Site& site : group.sites) {
      std::optional<Entry> entry = entry_for(site, group);
      if (!entry) {
        unused.insert(site.id);
        continue;
      }
      auto& [first, ids] = outcomes[one_line_json(entry->settings) + entry->evidence];
      first = std::move(*entry);
      ids.insert(site.id);
    }
    if (!unused.empty()) {
      draft_->left_out.push_back(group.with_ids(unused).omission(
          group.role == Role::lever ? "with no door to open" : "inside a wall"));
    }
    for (const auto& [key, outcome] : outcomes) {
      const Entry& entry = outcome.first;
      const EntityGroup some = group.with_ids(outcome.second);
      Value value = Value::object(
          {{"type", entry.settings["type"]}, {"at", places_of(some, *context_->classified)}});
      for (const Member& member : entry.settings.members()) value.set(member.name, member.value);
      Guess guess{"", entry.choice,
                  some.description() + (entry.evidence.empty() ? "" : "; ") + entry.evidence};
      if (!entry.alternative.empty()) guess.alternatives = {entry.alternative};
      draft_->add("things", group.id, value, std::move(guess));
    }
  }

  std::optional<Entry> entry_for(const Site& site, const EntityGroup& group) {
    const auto of_type = [](const char* type) { return Value::object({{"type", type}}); };
    switch (group.role) {
      case Role::key: return Entry{of_type("pickup"), "a key"};
      case Role::health:
        return Entry{Value::object({{"type", "pickup"}, {"health", kHealing}}),
                     "a pickup that heals"};
      case Role::checkpoint:
        if (!context_->fits(site.position, {1, 1})) return std::nullopt;
        return Entry{of_type("checkpoint"), "a checkpoint"};
      case Role::hazard: return hazard(group);
      case Role::lever: return enlarged_if_in_wall(lever(site), site);
      case Role::door: return door(site, group);
      default: return Entry{of_type("pickup"), "a pickup"};
    }
  }

  std::optional<Entry> enlarged_if_in_wall(std::optional<Entry> entry, const Site& site) const {
    if (!entry || context_->fits(site.position, {1, 1})) return entry;
    entry->settings.set("size", kInWallSize);
    entry->evidence += "; it is set in a wall";
    return entry;
  }

  // Nobody can jump over a trap in a top view, so a trap there is timed.
  Entry hazard(const EntityGroup& group) const {
    if (context_->is_side_view || !has_word(group.name, kTrapWords)) {
      return {Value::object({{"type", "hazard"}}), "a hazard", "",
              R"(give it "on" and "off" times, for a trap)"};
    }
    return {Value::object({{"type", "hazard"}, {"on", kTrapOn}, {"off", kTrapOff}}), "a timed trap",
            "", R"(take out "on" and "off", for one that always hurts)"};
  }

  std::optional<Entry> lever(const Site& site) {
    std::vector<std::string> opened;
    std::vector<std::string> properties;
    std::size_t links = 0;
    bool is_by_name = false;
    for (const auto& [key, property] : site.object ? site.object->tags.properties : Properties{}) {
      std::vector<std::string> ids = links_in(property);
      for (auto [door, end] = door_ids_by_name_.equal_range(property.text); door != end; ++door) {
        ids.push_back(door->second);
        is_by_name = true;
      }
      for (const std::string& id : ids) {
        ++links;
        if (!doors_.contains(id)) continue;
        opened.push_back("#" + id);
        switched_doors_.insert(id);
        if (properties.empty() || properties.back() != key) properties.push_back(key);
      }
    }
    if (links == 0) return unlinked_lever(site);
    if (opened.empty()) return std::nullopt;
    const Value opens = links == opened.size() && properties.size() == 1 && !is_by_name
                            ? Value("@" + properties.front())
                            : Value::list_of(opened);
    return Entry{Value::object({{"type", "switch"}, {"opens", opens}}), "a switch",
                 fmt::format("its {} links to a door", quoted_list(properties))};
  }

  std::optional<Entry> unlinked_lever(const Site& lever) {
    Value opens = Value::list();
    for (const Site& door : sites_with(*entities_, {Role::door})) {
      const auto links_to_lever = [&](const auto& entry) {
        return std::ranges::count(links_in(entry.second), lever.id) > 0;
      };
      if (!door.object || std::ranges::none_of(door.object->tags.properties, links_to_lever))
        continue;
      opens.items().push_back(place_of(door));
      switched_doors_.insert(door.id);
    }
    if (!opens.items().empty())
      return Entry{Value::object({{"type", "switch"}, {"opens", opens}}), "a switch",
                   "a door links to it"};
    for (const EntityGroup& group : *entities_) {
      if (group.role != Role::door) continue;
      for (const Site& site : group.sites) {
        if (!lock_of(site, group, *entities_).keys.empty()) continue;
        opens.items().push_back(place_of(site));
        switched_doors_.insert(site.id);
      }
    }
    if (opens.items().empty()) return std::nullopt;
    return Entry{Value::object({{"type", "switch"}, {"opens", opens}}),
                 "a switch for every door that has no key", "nothing says which is its own",
                 R"(name its own doors under "opens")"};
  }

  Entry door(const Site& site, const EntityGroup& group) const {
    Value settings = Value::object({{"type", "door"}});
    if (switched_doors_.contains(site.id)) return {settings, "a door that a switch opens"};
    const Lock lock = lock_of(site, group, *entities_);
    if (lock.keys.empty()) {
      return {settings, "a door that opens on touch", lock.evidence,
              R"(name its key under "needs")"};
    }
    settings.set("needs", one_or_list(lock.keys));
    const auto keys = std::ranges::find(*entities_, lock.keys.front(), &EntityGroup::id);
    if (lock.keys.size() > 1 || (keys != entities_->end() && keys->sites.size() > 1))
      settings.set("count", 1);
    return {settings, "a locked door", lock.evidence, R"(take out "needs", to open it on touch)"};
  }

  const InitContext* context_;
  const Entities* entities_;
  Draft* draft_;
  std::set<std::string> doors_;
  std::multimap<std::string, std::string> door_ids_by_name_;
  std::set<std::string> switched_doors_;
};

// Returns a test of whether the prop at a site is out of the player's reach.
std::function<bool(const Site&)> unreachable_test(const Draft& draft) {
  const Scenario scenario = draft.load().scenario;
  const std::vector<bool> reachable = reachable_props(scenario);
  std::vector<Vec> unreachable;
  for (std::size_t prop = 0; prop < reachable.size(); ++prop) {
    if (!reachable[prop]) unreachable.push_back(scenario.world_def.props[prop].position);
  }
  return [unreachable](const Site& site) {
    return std::ranges::count(unreachable, site.position) > 0;
  };
}

// Returns that test for a copy of the draft in which every door opens on touch.
std::function<bool(const Site&)> unreachable_test_unlocked(Draft draft) {
  for (Value& prop : draft.document.find("things")->items()) {
    for (const char* key : {"needs", "count", "opens"}) prop.erase(key);
  }
  return unreachable_test(draft);
}

void drop_unreachable(Role role, const InitContext& context, Entities& entities, Draft& draft) {
  if (sites_with(entities, {role}).empty()) return;
  Draft trial{draft.document};
  PropGuesser(context, entities, trial).add_all();
  const auto is_unreachable = unreachable_test(trial);
  // This costs a load, so it is made only when needed.
  std::function<bool(const Site&)> is_unreachable_unlocked;

  for (EntityGroup& group : entities) {
    const EntityGroup unreachable = group.filtered(is_unreachable);
    if (group.role != role || unreachable.sites.empty()) continue;
    const Site& first = unreachable.sites.front();
    if (!is_unreachable_unlocked) is_unreachable_unlocked = unreachable_test_unlocked(trial);
    const bool is_locked_in = !is_unreachable_unlocked(first);
    const std::string cause =
        is_locked_in ? place_text(first.position) +
                           " is behind its own door, or one that the bot found no way to open"
                     : "the bot found no way to " + place_text(first.position);
    draft.left_out.push_back(unreachable.omission("since " + cause));
    if (role != Role::pickup) {
      draft.warnings.push_back(fmt::format("left out {}, and unlocked what it alone opens: {}",
                                           unreachable.description(), cause));
    }
    std::erase_if(group.sites, is_unreachable);
  }
  std::erase_if(entities, [](const EntityGroup& group) { return group.sites.empty(); });
}

}  // namespace

void promote_doors_to_exits(const InitContext& context, Entities& entities) {
  const auto count = [&](Role role) { return sites_with(entities, {role}).size(); };
  if (count(Role::exit) + count(Role::lever) > 0) return;
  // A level's only door has no other use if nothing unlocks it.
  const bool is_idle = count(Role::door) == 1 && count(Role::key) == 0;
  for (EntityGroup& group : entities) {
    const auto divides_rooms = [&](const Site& door) { return is_in_doorway(door, context); };
    if (group.role == Role::door && (is_idle || std::ranges::none_of(group.sites, divides_rooms)))
      group.role = Role::exit;
  }
}

void guess_props(const InitContext& context, const std::vector<std::string>& lethal_walls,
                 Entities& entities, Draft& draft) {
  if (draft.document["things"].is_null()) draft.set("things", Value::list());
  for (const std::string& selector : lethal_walls) {
    draft.add("things", "lethal_wall",
              Value::object({{"type", "hazard"}, {"at", selector}, {"size", kLethalWallSize}}),
              {"", "walls that hurt on touch",
               fmt::format("the tiles with {} are also solid", in_quotes(selector))});
  }
  // Dropping a switch or a key unlocks its door, so what lies behind it may then be reachable.
  for (const Role role : {Role::lever, Role::key, Role::pickup})
    drop_unreachable(role, context, entities, draft);
  PropGuesser(context, entities, draft).add_all();
}

}  // namespace peril
