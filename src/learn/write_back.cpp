#include "learn/write_back.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "analysis/phrase.h"
#include "core/text.h"
#include "learn/edits.h"
#include "level/cover.h"

namespace peril {
namespace {

// Returns where the level puts the enemy, before it is nudged out of any wall.
Vec placed_start(const LoadedScenario& loaded, const Enemy& enemy) {
  const std::string& name = loaded.scenario.text(enemy.name);
  const Object* object = object_placing(loaded, name);
  if (!object || !loaded.document["overrides"][name].is_null()) return enemy.start;
  const ActorDef& def = loaded.scenario.archetypes[enemy.archetype].def;
  Vec start = to_vec(object->position());
  if (def.falls && object->shape != Object::Shape::point && !object->is_line())
    start.y = to_vec(bounds_of(*object).high).y - def.half.y;
  return start;
}

// Returns the edit of whatever in the level gives the object its route, or an empty function.
std::function<void(LevelEditor&)> route_edit(const LoadedScenario& loaded, const Object& object,
                                             const Value& waypoints, const Post& post) {
  std::vector<Value> sources;
  for (const Value& stop : waypoints.one_or_many()) {
    if (!stop.is_text() || stop.text() != "@start") sources.push_back(stop);
  }
  if (sources.size() != 1 || !sources.front().is_text()) return {};
  std::vector<Point> points(post.route.size());
  std::ranges::transform(post.route, points.begin(), in_pixels);
  const auto set_points = [&](const std::string& id) {
    return [id, points](LevelEditor& level) { level.set_points(id, points); };
  };
  const std::string name = property_read_by(sources.front(), object);
  if (name.empty()) {
    if (sources.front().text() != "@points" || points.empty()) return {};
    points.insert(points.begin(), in_pixels(post.place));
    return set_points(object.id);
  }
  const Property& old = object.tags.properties.at(name);
  const bool is_link = old.kind == Property::Kind::object;
  if (is_link && !points.empty()) {
    if (links_to(loaded, old.text) > 1) return {};
    return set_points(old.text);
  }
  Property value{is_link ? Property::Kind::none : Property::Kind::list};
  for (const Point point : points) value.items.push_back({Property::Kind::point, {}, {}, point});
  return [id = object.id, name, value](LevelEditor& level) { level.set_property(id, name, value); };
}

// Each part, such as "the route", has the names of the enemies that it is of.
using Parts = std::map<std::string_view, std::vector<std::string>>;

std::vector<std::string> phrases_of(const Parts& parts) {
  std::vector<std::string> phrases;
  for (const auto& [part, names] : parts)
    phrases.push_back(fmt::format("{} of {}", part, phrase::list(names)));
  return phrases;
}

class PostWriter {
 public:
  PostWriter(const LoadedScenario& loaded, const LearnedPolicy& policy, bool edits_level)
      : loaded_(&loaded), policy_(&policy), edits_level_(edits_level), copy_(loaded) {}

  WrittenBack write() {
    for_each_post([&](const Enemy& enemy, const Post& post) {
      apply("the post", enemy,
            ways_to_move(*loaded_, name_of(enemy), post.place - placed_start(*loaded_, enemy)));
    });
    const LoadedScenario moved = copy_.load();
    for_each_post([&](const Enemy& enemy, const Post& post) {
      const Enemy& same = counterpart(moved.scenario, enemy, post);
      write_route(moved, same, enemy, post);
      write_facing(moved, same, enemy, post);
    });
    for (const Enemy& enemy : loaded_->scenario.enemies) list_tactics(enemy);
    WrittenBack written{copy_.load(),          copy_.scenario_changes(), std::nullopt,
                        phrases_of(in_level_), phrases_of(in_scenario_), phrases_of(only_in_heat_)};
    if (!in_scenario_.empty()) written.level_alone = copy_.load_level_alone().scenario;
    return written;
  }

 private:
  const std::string& name_of(const Enemy& enemy) const {
    return loaded_->scenario.text(enemy.name);
  }
  void note(Parts& parts, std::string_view part, const Enemy& enemy) const {
    parts[part].push_back(in_quotes(name_of(enemy)));
  }

  template <class Visit>
  void for_each_post(const Visit& visit) const {
    for (const Enemy& enemy : loaded_->scenario.enemies) {
      if (const std::optional<Post>& post = policy_->enemies[enemy.number].post)
        visit(enemy, *post);
    }
  }

  void apply(std::string_view part, const Enemy& enemy, Ways ways) {
    std::erase_if(ways, [&](const Edit& edit) { return edit.in_level && !edits_level_; });
    const Edit* made = copy_.apply_first(ways);
    note(made && made->in_level ? in_level_ : in_scenario_, part, enemy);
  }

  // In a text level an enemy is named by its cell, so a move renames it.
  const Enemy& counterpart(const Scenario& moved, const Enemy& enemy, const Post& post) const {
    return *std::ranges::min_element(moved.enemies, {}, [&](const Enemy& other) {
      const std::string& name = moved.text(other.name);
      return std::tuple{name != name_of(enemy), entry_of(name) != entry_of(name_of(enemy)),
                        squared_length(other.start - post.place)};
    });
  }

  void write_route(const LoadedScenario& moved, const Enemy& same, const Enemy& enemy,
                   const Post& post) {
    if (own_patrol(moved.scenario, same).size() == 1) return;
    const std::string parameter = route_parameter(moved, same);
    if (parameter.empty()) return note(only_in_heat_, "the route", enemy);
    const std::string& name = moved.scenario.text(same.name);
    Ways ways;
    if (const Object* object = object_placing(moved, name)) {
      const Value waypoints = written_settings(moved, same)["params"][parameter];
      if (auto edit = route_edit(moved, *object, waypoints, post))
        ways.push_back({std::move(edit)});
    }
    Value stops = Value::list();
    for (const Vec stop : post.route) stops.items().push_back(pixels_json(stop));
    ways.push_back(overriding(name, nested({"params", parameter}, stops)));
    apply("the route", enemy, ways);
  }

  void write_facing(const LoadedScenario& moved, const Enemy& same, const Enemy& enemy,
                    const Post& post) {
    static constexpr std::array kSides{"right", "down", "left", "up"};
    const Declarations parameters = written_parameters(moved, same);
    const auto facing = std::ranges::find_if(parameters, [](const Declaration& parameter) {
      return parameter.field.type == Type::direction || parameter.field.type == Type::axis;
    });
    if (facing == parameters.end()) return;
    const char* side = kSides[wrapped(post.facing + kQuarterTurn / 2) / kQuarterTurn];
    if (facing->value.is_text() && facing->value.text() == side) return;
    apply("the facing", enemy,
          {overriding(moved.scenario.text(same.name), nested({"params", facing->name}, side))});
  }

  void list_tactics(const Enemy& enemy) {
    const EnemyPolicy& policy = policy_->enemies[enemy.number];
    const ActorDef& def = loaded_->scenario.archetypes[enemy.archetype].def;
    if (policy.post && def.posting == Posting::walk) note(only_in_heat_, "the walk", enemy);
    if (policy.reads_heat) note(only_in_heat_, "the heat tactics", enemy);
    if (!policy.state_weights.empty()) note(only_in_heat_, "the choice of attacks", enemy);
  }

  const LoadedScenario* loaded_;
  const LearnedPolicy* policy_;
  bool edits_level_;
  WorkingCopy copy_;
  Parts in_level_;
  Parts in_scenario_;
  Parts only_in_heat_;
};

}  // namespace

std::optional<WrittenBack> write_back(const LoadedScenario& loaded, const LearnedPolicy& policy) {
  std::vector<std::string> posted;
  for (const Enemy& enemy : loaded.scenario.enemies) {
    if (policy.enemies[enemy.number].post) posted.push_back(loaded.scenario.text(enemy.name));
  }
  if (posted.empty()) return std::nullopt;
  WrittenBack written = PostWriter(loaded, policy, /*edits_level=*/true).write();
  if (changes_only(loaded.scenario, written.edited.scenario, posted)) return written;
  return PostWriter(loaded, policy, /*edits_level=*/false).write();
}

}  // namespace peril
