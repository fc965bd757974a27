#pragma once

#include "bot/bot.h"

namespace peril {

std::unique_ptr<Bot> make_seeker(const SeekerPlan& plan, const Abilities& abilities,
                                 const Surroundings& surroundings);

}  // namespace peril
