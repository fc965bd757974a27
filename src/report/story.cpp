#include "report/story.h"

#include <fmt/core.h>

namespace peril {
namespace {

std::string position_in(const Value& event, const std::string& who) {
  return fmt::format("({:.1f}, {:.1f})", event[who + "_x"].number(), event[who + "_y"].number());
}

}  // namespace

std::string tell(const Value& event) {
  const auto text = [&](const char* key) { return event[key].text(); };
  const std::string kind = text("event");
  if (kind == "state") return fmt::format("{} enters {}", text("actor"), text("state"));
  if (kind == "hit") {
    const std::string by = event["attacker"].is_null() ? "" : " by " + text("attacker");
    return fmt::format("{} is hit{} for {} ({})", text("victim"), by, event["damage"].integer(),
                       text("cause"));
  }
  if (kind == "kill") {
    const std::string by =
        event["killer"].is_null()
            ? ""
            : fmt::format(", killed by {} at {}", text("killer"), position_in(event, "killer"));
    return fmt::format("{} dies at {}{} ({})", text("victim"), position_in(event, "victim"), by,
                       text("cause"));
  }
  return "the episode ends in a " + text("outcome");
}

}  // namespace peril
