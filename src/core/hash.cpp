#include "core/hash.h"

#include <xxhash.h>

namespace peril {

std::uint64_t hash_of(std::string_view text) { return XXH64(text.data(), text.size(), 0); }

}  // namespace peril
