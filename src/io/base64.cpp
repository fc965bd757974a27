#include "io/base64.h"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "core/error.h"

namespace peril {

namespace iterators = boost::archive::iterators;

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
