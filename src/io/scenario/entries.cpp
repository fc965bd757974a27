#include "io/scenario/entries.h"

#include <fmt/core.h>

#include "core/text.h"

namespace peril {

void claim_id(const std::string& id, const Value& entry, std::set<std::string>& taken) {
  if (id.empty()) entry.fail(R"(its "id" is empty)");
  if (id.find_first_of("#/") != std::string::npos) {
    entry.fail(fmt::format("the id {} holds # or /, which are kept for matches and spawned actors",
                           in_quotes(id)));
  }
  if (!taken.insert(id).second)
    entry.fail(
        fmt::format(R"(the id {} is taken; give this entry an "id" of its own)", in_quotes(id)));
}

std::string name_of_match(const std::string& id, const Site& site, bool is_alone) {
  if (!site.id.empty()) return id + "#" + site.id;
  return is_alone ? id
                  : fmt::format("{}#{}_{}", id, thousandths(site.position.x),
                                thousandths(site.position.y));
}

}  // namespace peril
