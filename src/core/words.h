#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace peril {

// A name, turned into a number on loading so that the tick never handles text.
using Word = std::int32_t;
constexpr Word kNoWord = 0;

class Words {
 public:
  Words() { add(""); }

  // The same text always gives the same word.
  Word add(std::string_view text);
  // kNoWord for text that was never added.
  Word find(std::string_view text) const;
  Word size() const { return static_cast<Word>(texts_.size()); }
  const std::string& text(Word word) const { return texts_[word]; }
  // Of the text, so it does not depend on the order in which words were added.
  std::uint64_t hash(Word word) const { return hashes_[word]; }

 private:
  std::map<std::string, Word, std::less<>> words_;
  std::vector<std::string> texts_;
  std::vector<std::uint64_t> hashes_;
};

}  // namespace peril
