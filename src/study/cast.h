#pragma once

#include <functional>
#include <string>
#include <vector>

#include "study/survey.h"

namespace peril {

// Objects or tiles that play one part: every goblin, or every coin.
struct Group {
  Role role = Role::unknown;
  std::string id;        // Plain, and unlike any other group's.
  std::string name;      // As the level spells it.
  std::string selector;  // It may match more than `sites`.
  std::vector<Site> sites;

  // The same group, with only some of its sites.
  Group only(const std::function<bool(const Site&)>& keeps) const;
  // "4 named "goblin"", as evidence.
  std::string described() const;
};

using Cast = std::vector<Group>;

// The starts, enemies, routes and things of a level, in the level's order.
Cast cast_of(const Survey& survey);

std::vector<Site> sites_with(const Cast& cast, std::initializer_list<Role> roles);

// The shortest way to write exactly a group's sites in a scenario.
Value places_of(const Group& group, const Survey& survey);

// The objects that are in no group and are no terrain, by name.
std::vector<std::string> bystanders(const Survey& survey, const Cast& cast);

}  // namespace peril
