#include "io/scenario/breeder.h"

#include "io/chart/chart_file.h"
#include "io/chart/fields.h"
#include "io/json/print.h"
#include "io/scenario/merge.h"
#include "io/scenario/placing.h"

namespace peril {
namespace {

Build read_build(const Value& body, const Scale& scale) {
  const Settings settings(body, fields::body(), scale);
  Build build;
  build.half = half_size_in(settings, scale);
  build.health = settings.quantity("health");
  build.damage = settings.quantity("damage");
  build.hurts_on_touch = settings["hurts_on_touch"].flag();
  return build;
}

}  // namespace

int Breeder::breed(const Value& settings, const std::string& kind) {
  const auto [entry, is_new] =
      known_.try_emplace(kind + one_line_json(settings), scenario_->breeds.size());
  if (!is_new) return entry->second;

  Words& words = scenario_->stage.words;
  const Value& brain = settings["brain"];
  LoadedChart loaded =
      read_chart(charts_->chart(brain), {brain, settings["params"]}, *places_, words);
  for (const Field& field : fields::body()) {
    if (!settings[field.name].is_null()) loaded.body.set(field.name, settings[field.name]);
  }
  Build build = read_build(loaded.body, places_->scale());
  build.brain = words.add(brain.text());
  build.kind = kind.empty() ? build.brain : words.add(kind);
  scenario_->breeds.push_back({build, std::make_unique<const Program>(std::move(loaded.chart))});
  return entry->second;
}

}  // namespace peril
