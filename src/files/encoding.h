#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace peril {

// Whether the bytes start with the byte-order mark of UTF-16, as PowerShell and Excel write it.
bool is_utf16(std::string_view bytes);

// Consumes UTF-16 `bytes` and returns them as UTF-8. The byte-order mark and any incomplete last
// character stay in `bytes`, so that a stream can append more and call again. Throws InputError for
// invalid UTF-16.
std::string consume_utf16(std::string& bytes, bool is_last);

// Returns the text in UTF-16, in the byte order of `like`, which starts with a byte-order mark.
std::string to_utf16(const std::string& text, std::string_view like);

// Replaces invalid UTF-8 with U+FFFD.
std::string valid_utf8(const std::string& text);

// Like valid_utf8(), but also replaces each character that XML cannot hold with a space.
std::string xml_text(const std::string& text);

// Converts between bytes and 32-bit words. Bytes that fill no whole word are dropped.
std::vector<std::uint32_t> little_endian_words(std::string_view bytes);
std::string little_endian_bytes(const std::vector<std::uint32_t>& words);

std::string to_base64(std::string_view bytes);

// Skips white space. Throws InputError for any other character that is not base64.
std::string from_base64(std::string text);

}  // namespace peril
