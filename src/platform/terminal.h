#pragma once

#include <cstdint>
#include <cstdio>
#include <string_view>

namespace peril::platform {

// The shell into which the user would paste a command.
enum class Shell : bool { posix, powershell };
Shell users_shell();

bool is_terminal(std::FILE* stream);

// Writes UTF-8 text to standard output or standard error. After a failure, errno has the cause.
bool write_text(std::FILE* stream, std::string_view text);

enum class Colour : bool { yellow, red };

// These two are for a standard error that is a terminal.
void write_in_colour(std::string_view text, Colour colour);
void clear_line();

// Keeps all other threads from writing to standard error, for good.
void take_standard_error();

}  // namespace peril::platform
