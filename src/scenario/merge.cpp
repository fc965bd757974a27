#include "scenario/merge.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/assert.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/json/json.h"
#include "files/json/settings.h"
#include "level/selector.h"

namespace peril {
namespace {

constexpr std::array<std::string_view, 2> kListsById{"enemies", "things"};

// Reads the files that one scenario extends, and its charts' files. They share one set of limits,
// since a file may be named any number of times.
class Includes {
 public:
  Value read(const Value& name) {
    const Path path = resolve_path(name);
    const std::string text = with_error_context(name.where(), [&] { return read_file(path); });
    name.with_error_location([&] { bytes_.spend(text.size()); });
    Value document = with_error_context(name.where(), [&] {
      return parse_json(text, {path.string(), path.parent_path().string()});
    });
    name.with_error_location([&] { values_.spend(copy_cost(document)); });
    return document;
  }

 private:
  Budget bytes_{limits::kFileBytes,
                fmt::format("the scenario's files are together past the limit of {} MB",
                            limits::kFileBytes >> 20U)};
  Budget values_{2 * limits::kDocumentValues,
                 "the scenario's files are together past the limit of {} values"};
};

// Returns one path for all spellings of a file, even through linked folders. A link to the file
// itself is not followed, since the file's relative paths start from the link's folder.
Path identity_of(const Path& path) {
  const Path key = FileCache::key_of(path);
  std::error_code unreadable;
  const Path folder = std::filesystem::canonical(key.parent_path(), unreadable);
  return unreadable ? key : folder / key.filename();
}

// `over` is a list of entries, or an object of them by id, where null deletes one.
void merge_by_id(Value& base, const Value& over) {
  Value added = Value::list();
  std::map<std::string, Value*> unmerged;
  for (Value& entry : base.items()) unmerged.try_emplace(id_of_entry(entry), &entry);
  const auto merge_entry = [&](const std::string& id, const Value& entry) {
    // A repeat stays an entry of its own, so that the loader sees it and refuses it.
    if (const auto known = unmerged.extract(id)) {
      merge_into(*known.mapped(), entry);
    } else if (!entry.is_null()) {
      added.items().push_back(entry);
      if (over.is_object()) added.items().back().set("id", Value(id).with_location_of(entry));
    }
  };
  if (over.is_object()) {
    for (const auto& [id, entry] : over.members()) merge_entry(id, entry);
  } else {
    for (const Value& entry : over.items()) merge_entry(id_of_entry(entry), entry);
  }
  std::erase_if(base.items(), [](const Value& entry) { return entry.is_null(); });
  std::ranges::move(added.items(), std::back_inserter(base.items()));
}

void read_chart_files(Value& document, Includes& includes) {
  Value* brains = document.find("brains");
  if (!brains) return;
  for (Member& brain : brains->members()) {
    if (brain.value.is_text()) brain.value = includes.read(brain.value);
  }
}

// A new level replaces the earlier one, whether each is given by "file" or by "rows".
void drop_replaced_level(Value& scenario, const Value& new_map) {
  Value* map = scenario.find("map");
  if (!map) return;
  if (!new_map["file"].is_null()) map->erase("rows");
  if (!new_map["rows"].is_null()) map->erase("file");
}

class Merger {
 public:
  Value take() { return std::move(merged_); }

  void add(Value document, const Path& path) {
    check_format(document);
    chain_.push_back(identity_of(path));
    for (const Value& name : document["extends"].one_or_many()) add_extended(name);
    chain_.pop_back();
    document.erase("extends");
    drop_replaced_charts(document);
    read_chart_files(document, includes_);
    merged_.place(document.location());
    merge_scenario(merged_, std::move(document));
  }

 private:
  void add_extended(const Value& name) {
    const Path path = resolve_path(name);
    const Path key = identity_of(path);
    if (std::ranges::count(chain_, key) > 0)
      name.fail(fmt::format("files extend one another in a circle, back to {}", path.string()));
    if (chain_.size() >= limits::kNesting)
      name.fail(fmt::format("past the limit of {} levels of nesting", limits::kNesting));
    // Where two files share a base, the second must not undo what the first changed in it.
    if (seen_.insert(key).second) add(includes_.read(name), path);
  }

  // A chart given as a file replaces the earlier one. Only an inline chart is merged over it.
  void drop_replaced_charts(const Value& document) {
    Value* brains = merged_.find("brains");
    for (const auto& [name, chart] : document["brains"].members()) {
      if (brains && chart.is_text()) brains->erase(name);
    }
  }

  Value merged_ = Value::object();
  Includes includes_;
  std::vector<Path> chain_;
  std::set<Path> seen_;
};

Value setting_value(const std::string& text, const Source& source) {
  try {
    return parse_json(text, source);
  } catch (const InputError&) {
    if (text.starts_with('[') || text.starts_with('{')) throw;
    return Value(text).with_location_of(parse_json("null", source));  // Text needs no quotes here.
  }
}

void set_path(Value& node, std::span<const std::string_view> path, const Value& value);

// An item is named by its id, by a pattern of ids, or by its index.
void set_in_list(Value& list, std::span<const std::string_view> path, const Value& value) {
  PERIL_ASSERT(!path.empty());
  std::vector<Value> kept;
  std::vector<std::string> ids;
  bool found = false;
  for (Value& item : list.items()) {
    const std::string place = std::to_string(ids.size());
    const std::string id = item.is_object() ? id_of_entry(item) : "";
    ids.push_back(id.empty() ? place : id);
    const bool matches = matches_glob(ids.back(), path.front());
    found = found || matches;
    if (matches && path.size() == 1 && value.is_null()) continue;
    if (matches) set_path(item, path.subspan(1), value);
    kept.push_back(std::move(item));
  }
  if (!found) value.fail(unknown("entry", path.front(), ids));
  list.items() = std::move(kept);
}

void set_path(Value& node, std::span<const std::string_view> path, const Value& value) {
  if (path.empty()) {
    merge_into(node, value);
  } else if (node.is_list()) {
    set_in_list(node, path, value);
  } else if (!node.is_object() && !node.is_null()) {
    value.fail(fmt::format("{} cannot be set inside a single value", in_quotes(path.front())));
  } else if (path.size() == 1 && value.is_null()) {
    node.erase(path.front());
  } else {
    Value* child = node.find(path.front());
    set_path(child ? *child : node.set(path.front(), Value().with_location_of(value)),
             path.subspan(1), value);
  }
}

void drop_overridden(Value& own, const Value& kind) {
  if (!own.is_object() || !kind.is_object()) return;
  for (const auto& [name, value] : kind.members()) {
    Value* known = own.find(name);
    if (!known || value.is_null()) continue;
    if (known->is_object() && value.is_object()) {
      drop_overridden(*known, value);
    } else if (value.is_from_flag() && !known->is_from_flag()) {
      own.erase(name);
    }
  }
}

// --set on a kind overrides what a file says of that kind's entries. The document itself is
// changed, since a run's stored copy of it no longer shows what came from a flag.
void apply_kind_overrides(Value& scenario) {
  Value* enemies = scenario.find("enemies");
  if (!enemies || !enemies->is_list()) return;
  for (Value& entry : enemies->items()) {
    if (entry["kind"].is_text()) drop_overridden(entry, scenario["kinds"][entry["kind"].text()]);
  }
}

}  // namespace

Value merged_scenario(const Value& document, const Path& path) {
  Merger merger;
  merger.add(document, path);
  return merger.take();
}

void merge_scenario(Value& base, Value over) {
  for (const std::string_view key : kListsById) {
    const Value& list = over[key];
    if (list.is_null()) continue;
    if (!base.find(key)) base.set(key, Value::list().with_location_of(list));
    merge_by_id(*base.find(key), list);
    over.erase(key);
  }
  drop_replaced_level(base, over["map"]);
  merge_into(base, over);
}

void apply_setting(Value& scenario, const std::string& setting) {
  const Source source{"--set " + setting, "", true};
  const std::size_t equals = setting.find('=');
  const std::vector<std::string_view> path =
      split(std::string_view(setting).substr(0, equals), '.');
  if (equals == std::string::npos || std::ranges::count(path, "") > 0)
    throw InputError(source.name + ": expected PATH=VALUE, such as player.speed=5");
  if (path.size() > limits::kNesting)
    throw InputError(
        fmt::format("{}: past the limit of {} levels of nesting", source.name, limits::kNesting));
  const Value value = setting_value(setting.substr(equals + 1), source);
  if (path.front() == "extends")
    value.fail("files are merged before --set applies; write this in a file");
  // A misspelt name would otherwise add a kind or a brain that nothing uses, and change nothing.
  const Value& named = scenario[path.front()];
  if (path.size() > 2 && (path.front() == "kinds" || path.front() == "brains") &&
      named[path[1]].is_null()) {
    value.fail(unknown("name", path[1], names_of(named.members())));
  }
  if (path.size() > 1 && std::ranges::count(kListsById, path.front()) > 0 && named.is_null())
    value.fail(fmt::format("the scenario has no {}", path.front()));
  if (path.front() == "map" && path.size() <= 2)
    drop_replaced_level(scenario,
                        path.size() == 1 ? value : Value::object({{std::string(path[1]), value}}));
  set_path(scenario, path, value);
  apply_kind_overrides(scenario);
  Includes includes;
  read_chart_files(scenario, includes);
}

void merge_into(Value& base, const Value& over) {
  if (!base.is_object() || !over.is_object()) {
    base = over;
    return;
  }
  // Keys are looked up in a map, since Value::find() would take minutes for very many keys.
  std::map<std::string_view, const Value*> unmerged;
  for (const auto& [name, value] : over.members()) unmerged[name] = &value;
  std::vector<Member> merged;
  for (Member& member : base.members()) {
    if (const auto change = unmerged.extract(member.name)) {
      if (change.mapped()->is_null()) continue;
      merge_into(member.value, *change.mapped());
    }
    merged.push_back(std::move(member));
  }
  for (const Member& member : over.members()) {
    if (!member.value.is_null() && unmerged.contains(member.name)) merged.push_back(member);
  }
  base.members() = std::move(merged);
}

std::string id_of_entry(const Value& entry) {
  for (const char* key : {"id", "kind", "brain", "type"}) {
    if (!entry[key].is_null()) return entry[key].text();
  }
  return {};
}

}  // namespace peril
