#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chart/learning_state.h"
#include "files/files.h"
#include "files/json/value.h"

namespace peril {

// An enemy's policy as a file stores it, with names in place of one scenario's indices.
struct NamedPolicy {
  std::string id;
  std::optional<Post> post;
  bool reads_heat = false;
  std::map<std::string, Fraction> state_weights;  // The keys are state names.

  friend bool operator==(const NamedPolicy&, const NamedPolicy&) = default;
};

Value json_of(const NamedPolicy& policy);

// What `peril learn` adds to a heat file.
struct Learned {
  std::vector<NamedPolicy> enemies;
  Counts avoided_deaths;  // The deaths that an adaptive seeker avoids. It may be empty.

  friend bool operator==(const Learned&, const Learned&) = default;
};

struct HeatFile {
  Heat heat;
  std::optional<Learned> learned;
};

void write_heat(const Heat& heat, const Path& path, const Learned* learned = nullptr);
std::string heat_text(const Heat& heat, const Learned& learned);

// A layer that the file leaves out is empty. A grid past a level's limits, as a log's may be, gets
// nominal cells and `heat.units`. `name` is the file's name, for messages.
HeatFile parse_heat_file(std::string_view text, const std::string& name);
inline Heat parse_heat(std::string_view text, const std::string& name) {
  return parse_heat_file(text, name).heat;
}

}  // namespace peril
