#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/scenario/scenario_file.h"
#include "study/guess.h"

namespace peril {

// A scenario in the making, with the reasons for it. A guess is tried by loading a copy.
struct Draft {
  Value document = Value::object();
  std::vector<Guess> guesses;
  Warnings warnings;  // Of what the level has, and the scenario could not keep.

  // `key` is a top-level one, or "map.KEY", "player.KEY" or "zones.KEY".
  void set(const std::string& key, Value value);
  Draft with(const std::string& key, Value value) const;

  // Adds to "things" or "enemies", under an id like `id` that is not taken. Returns that id.
  std::string add(const std::string& list, const std::string& id, const Value& entry, Guess guess);

  // Throws InputError if it is refused.
  LoadedScenario load() const;
  std::optional<LoadedScenario> try_load() const;
};

// Such as "2.5 tiles" or "6 tiles/s".
std::string in_tiles(double count, std::string_view per = {});

}  // namespace peril
