#include "io/run/kill_log.h"

#include "core/text.h"

namespace peril {
namespace {

struct Position {
  Fixed value;
};

// Calls put(name, cell) for each column. A cell is text, a Position or a whole number, and is empty
// text where it does not apply.
template <class Put>
void for_each_column(const Kill& kill, const Scenario& scenario, Put put) {
  const Hit& hit = kill.hit;
  const Culprit by = hit.by.value_or(Culprit{});
  const auto put_killer_position = [&](const char* name, Fixed value) {
    hit.by ? put(name, Position{value}) : put(name, std::string());
  };
  put("victim", scenario.text(hit.victim));
  put("victim_x", Position{hit.position.x});
  put("victim_y", Position{hit.position.y});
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
Value as_json(Position position) { return to_pixels(position.value); }
Value as_json(int number) { return number; }

std::string as_csv(const std::string& text) { return csv_text(text); }
std::string as_csv(Position position) { return thousandths(position.value); }
std::string as_csv(int number) { return std::to_string(number); }

}  // namespace

Value kill_columns(const Kill& kill, const Scenario& scenario) {
  Value columns = Value::object();
  for_each_column(kill, scenario,
                  [&](const char* name, const auto& cell) { columns.set(name, as_json(cell)); });
  return columns;
}

std::string csv_text(std::string_view text) {
  const bool would_run = text.find_first_of("=+-@\t\r") == 0;
  std::string cell = would_run ? "'" : "";
  // Semicolons and tabs are quoted too, since many spreadsheets split on them.
  if (text.find_first_of(",;\t\"\r\n") == std::string_view::npos) return cell.append(text);
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return '"' + cell + '"';
}

KillLog::KillLog(const Path& path, const Scenario& scenario) : file_(path), scenario_(&scenario) {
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
