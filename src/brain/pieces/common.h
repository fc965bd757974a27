#pragma once

#include "brain/pieces/define.h"
#include "brain/pieces/groups.h"

// Settings that many pieces share.
namespace peril {

inline Field target_field(std::string_view help = "Whom or where.",
                          std::string_view fallback = R"("player")") {
  return {"target", Type::place, fallback, help};
}

inline Field speed_field() { return {"speed", Type::speed, kRequired, "How fast."}; }

inline Field arc_field(std::string name, std::string_view fallback) {
  return {std::move(name), Type::angle, fallback,
          "The whole width of the arc, about the way it faces.", 0};
}

inline Field cause_field() {
  return {"cause", Type::text, kOptional,
          "For the kill log. By default the state's `cause`, or else the usual one."};
}

}  // namespace peril
