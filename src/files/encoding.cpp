#include "files/encoding.h"

#include <iconv.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cerrno>
#include <nlohmann/json.hpp>

#include "core/assert.h"
#include "core/error.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr std::size_t kMarkBytes = 2;

}  // namespace

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string consume_utf16(std::string& bytes, bool is_last) {
  PERIL_ASSERT(is_utf16(bytes));
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t capacity = text.size();
  iconv_t decoder = iconv_open("UTF-8", "UTF-16");
  const bool is_truncated = iconv(decoder, &from, &unread, &to, &capacity) != 0 && errno == EINVAL;
  iconv_close(decoder);
  if (unread > 0 && (is_last || !is_truncated))
    throw InputError("it starts as UTF-16 text, but is damaged or cut short");
  bytes.erase(kMarkBytes, bytes.size() - unread - kMarkBytes);
  text.resize(text.size() - capacity);
  return text;
}

std::string to_utf16(std::string text, std::string_view like) {
  std::string bytes(2 * text.size(), '\0');
  char* from = text.data();
  char* to = bytes.data();
  std::size_t unread = text.size();
  std::size_t capacity = bytes.size();
  iconv_t encoder = iconv_open(like.front() == '\xFF' ? "UTF-16LE" : "UTF-16BE", "UTF-8");
  iconv(encoder, &from, &unread, &to, &capacity);
  iconv_close(encoder);
  bytes.resize(bytes.size() - capacity);
  return std::string(like.substr(0, kMarkBytes)) + bytes;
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
