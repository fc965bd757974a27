#pragma once

#include <string>
#include <string_view>

namespace peril {

std::string to_base64(std::string_view bytes);

// White space is passed over. Throws InputError for any other stray character.
std::string from_base64(std::string text);

}  // namespace peril
