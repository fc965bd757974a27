#include "core/words.h"

#include "core/hash.h"

namespace peril {

Word Words::add(std::string_view text) {
  const auto [entry, is_new] = words_.emplace(text, static_cast<Word>(texts_.size()));
  if (is_new) {
    texts_.emplace_back(text);
    hashes_.push_back(hash_of(text));
  }
  return entry->second;
}

Word Words::find(std::string_view text) const {
  const auto found = words_.find(text);
  return found == words_.end() ? kNoWord : found->second;
}

}  // namespace peril
