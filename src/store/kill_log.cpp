#include "store/kill_log.h"

#include <utility>

#include "core/limits.h"
#include "core/text.h"
#include "files/csv/stream.h"
#include "sim/spawn_deaths.h"

namespace peril {
namespace {

struct Coordinate {
  Fixed value;
};

// Calls put(name, cell) for each column. A cell is text, a Coordinate or a whole number, and is
// empty text where it does not apply.
template <class Put>
void for_each_column(const Kill& kill, const Scenario& scenario, Put put) {
  const Hit& hit = kill.hit;
  const Culprit by = hit.by.value_or(Culprit{});
  const auto put_killer_position = [&](const char* name, Fixed value) {
    hit.by ? put(name, Coordinate{value}) : put(name, std::string());
  };
  put("victim", scenario.text(hit.victim));
  put("victim_x", Coordinate{hit.position.x});
  put("victim_y", Coordinate{hit.position.y});
  put("killer", scenario.text(by.id));
  put_killer_position("killer_x", by.position.x);
  put_killer_position("killer_y", by.position.y);
  put("cause", scenario.text(hit.cause));
  put("killer_kind", scenario.text(hit.killer_kind()));
  put("killer_state", scenario.text(by.state));
  const std::span<const Persona> personas = scenario.player.personas();
  put("persona", personas.empty() ? std::string() : personas[kill.persona].name);
  put("life", kill.life);
}

Value as_json(const std::string& text) { return text.empty() ? Value() : Value(text); }
Value as_json(Coordinate position) { return to_pixels(position.value); }
Value as_json(int number) { return number; }

std::string as_csv(const std::string& text) { return csv_escaped(text); }
std::string as_csv(Coordinate position) { return thousandths(position.value); }
std::string as_csv(int number) { return std::to_string(number); }

}  // namespace

Value kill_columns(const Kill& kill, const Scenario& scenario) {
  Value columns = Value::object();
  for_each_column(kill, scenario,
                  [&](const char* name, const auto& cell) { columns.set(name, as_json(cell)); });
  return columns;
}

DeathSample read_deaths(const Path& path, const Scenario& scenario) {
  enum Column : std::uint8_t {
    kEpisode,
    kTick,
    kVictim,
    kX,
    kY,
    kKiller,
    kKillerX,
    kKillerY,
    kCause,
    kKind,
    kState,
    kPersona
  };
  const WorldDef& world_def = scenario.world_def;
  DeathSample sample;
  std::int64_t last_episode = -1;
  SpawnDeaths spawn_deaths(scenario);
  read_table(path,
             {"episode", "tick", "victim", "victim_x", "victim_y", "killer", "killer_x", "killer_y",
              "cause", "killer_kind", "killer_state", "persona"},
             [&](const TableRow& row) {
               if (row.text(kVictim) != scenario.text(world_def.player)) return;
               const std::int64_t episode = row.integer(kEpisode);
               const auto tick = static_cast<Tick>(row.integer(kTick, limits::kTicks));
               if (std::exchange(last_episode, episode) != episode)
                 spawn_deaths = SpawnDeaths(scenario);
               const Point at{row.number(kX), row.number(kY)};
               const bool is_after_spawn = spawn_deaths.is_one(tick, Units().inside(at));
               Death* death = sample.add(world_def.grid.layout().nearest_index(Units().inside(at)));
               if (!death) return;
               const std::string_view killer = row.text(kKiller);
               death->at = at;
               if (!killer.empty())
                 death->killer_at = Point{row.number(kKillerX), row.number(kKillerY)};
               // A spawned actor counts as its parent enemy, and a hazard as its scenario entry.
               death->killer = sample.strings.add(
                   killer.empty() ? row.text(kKind) : killer.substr(0, killer.find('/')));
               death->state = sample.strings.add(row.text(kState));
               death->cause = sample.strings.add(row.text(kCause));
               death->persona =
                   std::max(0, index_named(scenario.player.personas(), row.text(kPersona)));
               death->group = static_cast<int>(episode % kGroups);
               death->episode = episode;
               death->tick = tick;
               death->period = period_of(tick, world_def.tick_rate);
               death->is_after_spawn = is_after_spawn;
             });
  sample.finish();
  return sample;
}

KillLog::KillLog(const Path& path, const Scenario& scenario, OutputFile::Mode mode)
    : file_(path, mode), scenario_(&scenario) {
  if (mode == OutputFile::Mode::append) return;
  std::string header = "episode,tick";
  for_each_column({}, scenario,
                  [&](const char* name, const auto& /*cell*/) { header.append(",").append(name); });
  file_.write(header + '\n');
}

void KillLog::add(const Kill& kill) {
  row_.assign(std::to_string(kill.episode)).append(",").append(std::to_string(kill.tick));
  for_each_column(kill, *scenario_, [&](const char* /*name*/, const auto& cell) {
    row_.append(",").append(as_csv(cell));
  });
  file_.write(row_.append("\n"));
}

}  // namespace peril
