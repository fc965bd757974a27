#include "core/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <string>

namespace peril {

std::uint64_t hash_of(std::string_view text) { return XXH64(text.data(), text.size(), 0); }

std::uint64_t hash_of_lines(std::string_view text) {
  std::string plain(text);
  std::erase(plain, '\r');
  return hash_of(plain);
}

}  // namespace peril
