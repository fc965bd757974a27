#pragma once

#include <string>
#include <string_view>

namespace peril {

// Any text as one word of a shell command, for commands that we suggest.
std::string shell_word(std::string_view text);

}  // namespace peril
