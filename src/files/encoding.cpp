#include "files/encoding.h"

#include <utf8cpp/utf8.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <nlohmann/json.hpp>

#include "core/assert.h"
#include "core/error.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr std::size_t kUnitBytes = 2;
constexpr std::size_t kMarkBytes = kUnitBytes;

// Which byte of a unit is the high one, in text that starts with a byte-order mark.
std::size_t high_byte_in(std::string_view marked) { return marked.front() == '\xFF' ? 1 : 0; }

}  // namespace

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string consume_utf16(std::string& bytes, bool is_last) {
  PERIL_ASSERT(is_utf16(bytes));
  const auto damaged = [] {
    return InputError("it starts as UTF-16 text, but is damaged or cut short");
  };
  const std::size_t high = high_byte_in(bytes);
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  std::u16string units;
  for (std::size_t at = kMarkBytes; at + kUnitBytes <= bytes.size(); at += kUnitBytes)
    units += static_cast<char16_t>(byte(at + high) << 8U | byte(at + 1 - high));
  const bool ends_in_half_a_pair = !units.empty() && (units.back() & 0xFC00U) == 0xD800U;
  if (ends_in_half_a_pair) units.pop_back();
  bytes.erase(kMarkBytes, units.size() * kUnitBytes);
  if (is_last && bytes.size() > kMarkBytes) throw damaged();
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    throw damaged();
  }
}

std::string to_utf16(const std::string& text, std::string_view like) {
  const bool is_big_endian = high_byte_in(like) == 0;
  std::string bytes(like.substr(0, kMarkBytes));
  for (const char16_t unit : utf8::utf8to16(utf8::replace_invalid(text))) {
    bytes += static_cast<char>(is_big_endian ? unit >> 8U : unit);
    bytes += static_cast<char>(is_big_endian ? unit : unit >> 8U);
  }
  return bytes;
}

std::string valid_utf8(const std::string& text) {
  using Json = nlohmann::json;
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string xml_text(const std::string& text) {
  std::string safe = valid_utf8(text);
  std::ranges::replace_if(
      safe, [](unsigned char letter) { return letter < ' ' && letter != '\n'; }, ' ');
  for (const char* noncharacter : {"\uFFFE", "\uFFFF"}) replace_all(safe, noncharacter, " ");
  return safe;
}

namespace iterators = boost::archive::iterators;

std::vector<std::uint32_t> little_endian_words(std::string_view bytes) {
  constexpr std::size_t kWordBytes = sizeof(std::uint32_t);
  std::vector<std::uint32_t> words(bytes.size() / kWordBytes);
  for (std::size_t i = 0; i < words.size() * kWordBytes; ++i) {
    words[i / kWordBytes] |= std::uint32_t{static_cast<unsigned char>(bytes[i])}
                             << (8 * (i % kWordBytes));
  }
  return words;
}

std::string little_endian_bytes(const std::vector<std::uint32_t>& words) {
  std::string bytes;
  for (const std::uint32_t word : words) {
    for (std::size_t i = 0; i < sizeof(word); ++i) bytes += static_cast<char>(word >> (8 * i));
  }
  return bytes;
}

std::string to_base64(std::string_view bytes) {
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  std::string text(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()));
  return text.append((3 - bytes.size() % 3) % 3, '=');
}

std::string from_base64(std::string text) {
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  std::erase_if(text,
                [](char c) { return c == '=' || c == ' ' || c == '\n' || c == '\r' || c == '\t'; });
  const std::size_t size = text.size() * 3 / 4;
  text.append((4 - text.size() % 4) % 4, 'A');  // The decoder reads whole groups of four.
  try {
    std::string bytes(Decoder(text.data()), Decoder(text.data() + text.size()));
    bytes.resize(size);
    return bytes;
  } catch (const iterators::dataflow_exception&) {
    throw InputError("the data is not valid base64");
  }
}

}  // namespace peril
