#pragma once

#include <string>
#include <vector>

#include "bot/bot.h"
#include "core/quantity.h"
#include "files/files.h"
#include "files/json/value.h"
#include "level/level.h"

// Recordings of the buttons that somebody held, as CSV files.
namespace peril {

struct RecordedTick {
  Tick tick = 0;
  std::string buttons;
  Point position;  // It is where the body was after that tick, if the positions were asked for.
};

// The ticks rise from row to row. Every failure is an InputError that names the file and the line.
std::vector<RecordedTick> read_recording(const Path& path, bool with_positions);

// Returns the rows as a list of [BUTTONS, TICKS]. A row holds until the next.
Value held_buttons(std::span<const RecordedTick> rows);

// Replaces the `file` of the player's `params` by its `buttons`, so that a scenario's document is
// all that a run must store.
void inline_recording(Value& document);

// Adds buttons such as "RJ" to a step. Throws InputError for a letter that is no button.
void add_buttons(std::string_view letters, ScriptStep& step);

// Sets how long a step lasts, from a time or from [shortest, longest].
void read_step_duration(const Value& ticks, const Scale& scale, ScriptStep& step);

// Returns the script that holds the buttons of a list of [BUTTONS, TICKS].
ScriptPlan read_recorded_plan(const Value& buttons, const Scale& scale);

}  // namespace peril
