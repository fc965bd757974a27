#include "store/episode_log.h"

#include "core/assert.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/csv/stream.h"

namespace peril {
namespace {

enum EpisodeColumn : std::uint8_t {
  kEpisodeNumber,
  kPersonaName,
  kStepsDone,
  kFirstDeath,
  kFirstMeasure
};

std::vector<std::string> columns(std::size_t measures) {
  std::vector<std::string> names{"episode", "persona", "steps_done", "first_death"};
  names.insert(names.end(), kMeasureNames.begin(), kMeasureNames.begin() + measures);
  return names;
}

}  // namespace

EpisodeLog::EpisodeLog(const Path& path, const Scenario& scenario, OutputFile::Mode mode)
    : file_(path, mode) {
  for (const Persona& persona : scenario.player.personas())
    personas_.push_back(csv_escaped(persona.name));
  if (personas_.empty()) personas_.emplace_back();
  if (mode == OutputFile::Mode::replace) file_.write(joined(columns(kMeasures), ",") + '\n');
}

void EpisodeLog::add(const Result& result) {
  PERIL_ASSERT(result.persona >= 0 && result.persona < std::ssize(personas_));
  row_.assign(std::to_string(result.episode)).append(",").append(personas_[result.persona]);
  row_.append(",").append(std::to_string(result.steps_done)).append(",");
  if (result.first_death > 0) row_.append(std::to_string(result.first_death));
  for (const std::int64_t value : result.measures.values)
    row_.append(",").append(std::to_string(value));
  file_.write(row_.append("\n"));
}

void read_episode_log(const Path& path, const Scenario& scenario, std::size_t measures,
                      const std::function<void(const Result&)>& visit) {
  read_table(path, columns(measures), [&](const TableRow& row) {
    Result result{
        .episode = row.integer(kEpisodeNumber),
        .persona = std::max(0, index_named(scenario.player.personas(), row.text(kPersonaName))),
        .steps_done = static_cast<int>(row.integer(kStepsDone, std::ssize(scenario.goal)))};
    if (!row.text(kFirstDeath).empty())
      result.first_death = static_cast<Tick>(row.integer(kFirstDeath, limits::kTicks));
    for (std::size_t i = 0; i < measures; ++i)
      result.measures.values[i] = row.integer(kFirstMeasure + static_cast<int>(i));
    visit(result);
  });
}

}  // namespace peril
