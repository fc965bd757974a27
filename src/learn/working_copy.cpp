#include "learn/working_copy.h"

#include <string>
#include <utility>

#include "core/text.h"
#include "files/json/json.h"
#include "import/text_editor.h"
#include "import/text_level.h"
#include "scenario/merge.h"

namespace peril {

WorkingCopy::WorkingCopy(const LoadedScenario& original, std::span<const Edit> edits)
    : original_(&original), document_(original.document), files_(original.level_files) {
  for (const Edit& edit : edits) apply(edit);
}

void WorkingCopy::edit_level(const Edit& edit) {
  const LevelOptions options = level_options_of(*original_);
  Value& map = *document_.find("map");
  FileCache files = files_;
  if (map["rows"].is_null()) {
    edit.in_level(*level_editor(resolve_path(map["file"]), options, files));
    files_ = std::move(files);
    return;
  }
  // The scenario's own rows are edited as if they were a file.
  const Path name = "rows";
  std::string text;
  for (const Value& row : map["rows"].items()) text += row.text() + '\n';
  files.replace(name, text);
  edit.in_level(*text_editor(name, files, with_built_in_signs(options.legend), options.tile_size));
  std::vector<std::string_view> rows = split(files.read(name), '\n');
  rows.resize(map["rows"].items().size());
  map.set("rows", Value::list_of(rows).with_location_of(map["rows"]));
}

bool WorkingCopy::apply(const Edit& edit) {
  if (edit.in_level) {
    try {
      edit_level(edit);
    } catch (const InputError&) {
      return false;
    }
    level_edits_.push_back(edit);
  }
  if (edit.in_scenario.is_null()) return true;
  merge_scenario(document_, parse_json(one_line_json(edit.in_scenario), {"the edit"}));
  merge_into(scenario_changes_, edit.in_scenario);
  return true;
}

const Edit* WorkingCopy::apply_first(std::span<const Edit> ways) {
  for (const Edit& edit : ways) {
    if (apply(edit)) return &edit;
  }
  return nullptr;
}

LoadedScenario WorkingCopy::load() const { return load_changed(*original_, document_, files_); }

LoadedScenario WorkingCopy::load_level_alone() const {
  return WorkingCopy(*original_, level_edits_).load();
}

}  // namespace peril
