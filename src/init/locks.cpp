#include <fmt/core.h>

#include <cctype>
#include <set>

#include "core/text.h"
#include "init/guesses.h"

namespace peril {
namespace {

constexpr std::string_view kLockKeys = "lock locked key need require required";
constexpr std::string_view kMatchKeys = "color colour id";

// Returns what tells one key or door from the next: "red" for "RedKey", or "2" for "door_2".
std::string mark_in(std::string_view name) {
  std::string mark = lowered(name);
  for (const std::string_view word : {"key", "door", "gate", "locked"}) {
    if (const std::size_t at = mark.find(word); at != std::string::npos)
      mark.erase(at, word.size());
  }
  std::erase_if(mark, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return mark;
}

std::set<std::string> marks_of(const Site& site, const EntityGroup& group) {
  std::set<std::string> marks{mark_in(group.name)};
  if (site.object) {
    marks.insert(mark_in(site.object->tags.name));
    for (const auto& [key, property] : site.object->tags.properties) {
      const bool matters = has_word(key, kLockKeys) || has_word(key, kMatchKeys);
      if (matters && property.kind != Property::Kind::flag) marks.insert(mark_in(property.text));
    }
    // A door may link to its key.
    marks.insert("#" + site.id);
    for (const auto& entry : site.object->tags.properties) {
      for (const std::string& id : links_in(entry.second)) marks.insert("#" + id);
    }
  }
  marks.erase("");
  return marks;
}

// Names the keys that pass the test, by their group's id where the whole group passes.
std::vector<std::string> keys_where(
    const Entities& entities, const std::function<bool(const Site&, const EntityGroup&)>& test) {
  std::vector<std::string> names;
  for (const EntityGroup& group : entities) {
    if (group.role != Role::key) continue;
    const EntityGroup some = group.filtered([&](const Site& site) { return test(site, group); });
    if (some.sites.size() == group.sites.size()) {
      names.push_back(group.id);
      continue;
    }
    for (const Site& site : some.sites) names.push_back(group.id + "#" + site.id);
  }
  return names;
}

const Properties::value_type* lock_property(const Site& door) {
  if (!door.object) return nullptr;
  for (const auto& entry : door.object->tags.properties) {
    if (has_word(entry.first, kLockKeys)) return &entry;
  }
  return nullptr;
}

}  // namespace

Lock lock_of(const Site& door, const EntityGroup& doors, const Entities& entities) {
  const auto* lock = lock_property(door);
  const std::string evidence =
      lock ? "it has " + in_quotes(Label{lock->first, lock->second.text}.term()) : "";
  if (lock && (lock->second.text.empty() || lock->second.text == "false")) return {{}, evidence};

  const std::set<std::string> marks = marks_of(door, doors);
  const std::vector<std::string> own =
      keys_where(entities, [&](const Site& key, const EntityGroup& group) {
        return std::ranges::any_of(marks_of(key, group),
                                   [&](const std::string& mark) { return marks.contains(mark); });
      });
  if (!own.empty()) return {own, lock ? evidence : "it is named or marked like that key"};

  const bool names_a_key =
      lock && lock->second.kind != Property::Kind::flag && !mark_in(lock->second.text).empty();
  const std::vector<std::string> all =
      keys_where(entities, [&](const Site&, const EntityGroup&) { return !names_a_key; });
  if (!all.empty()) return {all, lock ? evidence : "the level has a key"};
  return {{}, (lock ? evidence + ", but " : "") + "no key for it was found in this level"};
}

}  // namespace peril
