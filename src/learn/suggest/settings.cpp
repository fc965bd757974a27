#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "analysis/sweep.h"
#include "core/text.h"
#include "files/json/settings.h"
#include "learn/edits.h"
#include "learn/suggest/proposals.h"
#include "scenario/fields.h"
#include "validate/explain.h"

namespace peril {
namespace {

// A setting is scaled by this in each step, up to some 2.7 times.
constexpr double kFactorOfAStep = 1.065;
constexpr int kSettingSteps = 16;
constexpr double kSizeOfASetting = 1.5;
constexpr double kSizeOfEachMoreAffected = 0.25;
constexpr double kSizeOfADoubling = 2;
// A change to the player is a change to the whole game, so it is the last resort.
constexpr double kSizeOfAPlayerSetting = 7;
constexpr double kLargestSizeOfASetting = 3;
constexpr double kPromiseOfASetting = 0.6;  // beside the toll of all whom it affects
constexpr double kLeastPromiseOfASetting = 0.05;
constexpr double kPromiseOfAPlayerSetting = 0.15;
// The settings that matter most have these words in their names, and the earlier the more.
constexpr std::array<std::string_view, 9> kTellingWords{
    "speed", "wind_up", "sight", "health", "damage", "off", "reach", "cooldown", "range"};

// A number that a designer could change.
struct Tunable {
  std::vector<std::string> path;  // This is where the scenario has it.
  NumberWithUnit now;
  bool is_whole = false;
  bool is_harder_when_higher = true;
  bool is_of_a_foe = true;  // A setting that only allies have is left alone.
  std::string owner;        // This is text for a sentence.
  std::vector<std::string> subjects;
  std::vector<Box> areas;
  double toll = 0;
  // If the level's object holds the number, these name the object and the property.
  std::string object;
  std::string property;
};

std::optional<NumberWithUnit> number_in(const Value& value) {
  if (value.is_number()) return NumberWithUnit{value.number()};
  return value.is_text() ? NumberWithUnit::in(value.text()) : std::nullopt;
}

double promise_of(const Tunable& tunable) {
  if (tunable.path.front() == "player") return kPromiseOfAPlayerSetting;
  const auto* word = std::ranges::find_if(kTellingWords, [&](std::string_view telling) {
    return tunable.path.back().find(telling) != std::string::npos;
  });
  const auto rank = static_cast<double>(word - kTellingWords.begin());
  return kPromiseOfASetting * std::max(tunable.toll, kLeastPromiseOfASetting) * 2 / (2 + rank);
}

Edit property_edit(const Tunable& tunable, const std::string& number) {
  return {[id = tunable.object, name = tunable.property, number](LevelEditor& level) {
    level.set_property(id, name, {Property::Kind::number, number});
  }};
}

Change setting_change(const Tunable& tunable, double number) {
  const NumberWithUnit value{number, tunable.now.unit};
  const double ratio = std::max(number / tunable.now.number, tunable.now.number / number);
  const double base =
      tunable.path.front() == "player"
          ? kSizeOfAPlayerSetting
          : std::min(kLargestSizeOfASetting,
                     kSizeOfASetting + kSizeOfEachMoreAffected *
                                           static_cast<double>(tunable.subjects.size() - 1));
  Edit edit;
  if (tunable.object.empty()) {
    const Value bare = number == std::floor(number) ? Value(std::llround(number)) : Value(number);
    edit.in_scenario = nested(tunable.path, value.unit.empty() ? bare : Value(value.text()));
  } else {
    edit = property_edit(tunable, value.text());
  }
  return {Change::Kind::setting,
          fmt::format("{} {} of {} from {} to {}", number > tunable.now.number ? "raise" : "lower",
                      in_quotes(tunable.object.empty() ? tunable.path.back() : tunable.property),
                      tunable.owner, tunable.now.text(), value.text()),
          base + kSizeOfADoubling * (ratio - 1),
          tunable.subjects,
          tunable.areas,
          {{edit}}};
}

// Values have two digits, as a designer would give them.
Proposal proposal_for(const Tunable& tunable, bool is_easing) {
  Proposal proposal{{}, promise_of(tunable)};
  double last = tunable.now.number;
  double exact = last;
  for (int step = 0; step < kSettingSteps && last > 0; ++step) {
    exact *= is_easing == tunable.is_harder_when_higher ? 1 / kFactorOfAStep : kFactorOfAStep;
    const double number = tunable.is_whole ? std::max(1.0, std::round(exact))
                                           : parse_number(significant(exact, 2)).value_or(last);
    if ((number - last) * (exact - tunable.now.number) > 0)
      proposal.steps.push_back(setting_change(tunable, last = number));
  }
  return proposal;
}

// A chart need not declare a parameter's type.
Type type_of_parameter(const Declaration& parameter) {
  Type type = parameter.field.type;
  if (type == Type::any && parameter.value.is_text())
    type = type_of_quantity(parameter.value.text()).value_or(type);
  return type == Type::any && parameter.name.find("speed") != std::string::npos ? Type::speed
                                                                                : type;
}

class TunableFinder {
 public:
  explicit TunableFinder(const LevelSurvey& survey) : survey_(&survey), loaded_(survey.loaded) {
    const Scenario& scenario = survey.scenario();
    for (const Enemy& enemy : scenario.enemies) add_enemy(enemy);
    for (const Prop& prop : scenario.world_def.props) {
      if (prop.damage > 0 && !prop.boxes.empty()) add_hazard(prop);
    }
    const Player& player = scenario.player;
    const Settings written(loaded_->document["player"], fields::player());
    for (const auto& [key, value] : {std::pair{"speed", written["speed"]},
                                     {"lives", player.lives},
                                     {"health", player.def.health}}) {
      add({.path = {"player", key},
           .is_whole = std::string_view(key) != "speed",
           .is_harder_when_higher = false,
           .owner = "the player",
           .subjects = {"player"}},
          value);
    }
  }

  const std::map<std::vector<std::string>, Tunable>& tunables() const { return tunables_; }

 private:
  // Enemies that share a setting join in one tunable.
  void add(Tunable tunable, Value value) {
    const Object* object = object_placing(*loaded_, tunable.subjects.front());
    std::vector<std::string> key = tunable.path;
    const std::string name = object ? property_read_by(value, *object) : "";
    if (object && !name.empty()) {
      value = object->tags.properties.at(name).text;
      tunable.object = key.emplace_back(object->id);
      tunable.property = name;
      tunable.is_whole =
          tunable.is_whole || !WorkingCopy(*loaded_).apply(property_edit(tunable, "0.5"));
      tunable.owner = name_at(tunable.subjects.front(), tunable.areas.front().centre());
    }
    const std::optional<NumberWithUnit> now = number_in(value);
    if (!now) return;
    tunable.now = *now;
    const auto [known, is_new] = tunables_.try_emplace(key, tunable);
    if (is_new) return;
    known->second.subjects.push_back(tunable.subjects.front());
    known->second.areas.push_back(tunable.areas.front());
    known->second.toll += tunable.toll;
    known->second.is_of_a_foe = known->second.is_of_a_foe || tunable.is_of_a_foe;
  }

  // A setting is changed where the scenario has it: in the override, the entry, or else the kind.
  void add_enemy(const Enemy& enemy) {
    const Scenario& scenario = loaded_->scenario;
    const ActorDef& def = scenario.archetypes[enemy.archetype].def;
    const std::string& name = scenario.text(enemy.name);
    const Value& entry = entry_placing(*loaded_, "enemies", name);
    const Value& own = loaded_->document["overrides"][name];
    const auto add_key = [&](const std::vector<std::string>& keys, const Value& value, Type type) {
      const auto is_in = [&](const Value& settings) {
        const Value& first = settings[keys.front()];
        return !(keys.size() == 1 ? first : first[keys.back()]).is_null();
      };
      std::vector<std::string> home{"enemies", entry_of(name)};
      if (!is_in(entry) && !entry["kind"].is_null()) home = {"kinds", entry["kind"].text()};
      if (is_in(own)) home = {"overrides", name};
      Tunable tunable{
          .path = home,
          .is_whole = type == Type::count || (type == Type::time && value.is_number()),
          .is_harder_when_higher = type != Type::time,
          .is_of_a_foe = def.team != scenario.world_def.player,
          .owner = (home.front() == "kinds" ? "the kind " : "") + in_quotes(home.back()),
          .subjects = {name},
          .areas = {Box::around(enemy.start, def.half)},
          .toll = survey_->toll_of(enemy)};
      tunable.path.insert(tunable.path.end(), keys.begin(), keys.end());
      add(std::move(tunable), value);
    };
    auto [parameters, is_new] = parameters_.try_emplace(own.is_null() ? entry_of(name) : name);
    if (is_new) parameters->second = written_parameters(*loaded_, enemy);
    for (const Declaration& parameter : parameters->second) {
      const Type type = type_of_parameter(parameter);
      if (type == Type::speed || type == Type::length || type == Type::time)
        add_key({"params", parameter.name}, parameter.value, type);
    }
    if (!loaded_->document["player"]["attack"].is_null())
      add_key({"health"}, def.health, Type::count);
    if (scenario.player.def.health > 1) add_key({"damage"}, def.damage.value_or(1), Type::count);
  }

  void add_hazard(const Prop& prop) {
    const std::string& name = loaded_->scenario.text(prop.name);
    const Value& entry = entry_placing(*loaded_, "things", name);
    const Box box = bounds_of(prop.boxes);
    for (const std::string_view key : {"off", "speed"}) {
      add({.path = {"things", entry_of(name), std::string(key)},
           .is_whole = key == "off" && entry[key].is_number(),
           .is_harder_when_higher = key == "speed",
           .owner = in_quotes(entry_of(name)),
           .subjects = {name},
           .areas = {box},
           .toll = survey_->toll_in(box)},
          entry[key]);
    }
  }

  const LevelSurvey* survey_;
  const LoadedScenario* loaded_;
  std::map<std::string, Declarations> parameters_;  // by entry, or by name if it has an override
  std::map<std::vector<std::string>, Tunable> tunables_;
};

}  // namespace

Proposals setting_proposals(const LevelSurvey& survey) {
  const TunableFinder finder(survey);
  Proposals proposals;
  for (const auto& [key, tunable] : finder.tunables()) {
    if (tunable.is_of_a_foe) proposals.push_back(proposal_for(tunable, survey.is_easing));
  }
  return proposals;
}

}  // namespace peril
