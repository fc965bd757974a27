#pragma once

#include <cstdint>
#include <string_view>

namespace peril {

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014): every input bit moves every output
// bit.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

// 2^64 over the golden ratio.
constexpr std::uint64_t kGoldenStep = 0x9e3779b97f4a7c15U;

// Folds whole numbers into a hash, in order. Fields are hashed one by one, never as struct bytes.
template <class... Numbers>
constexpr std::uint64_t hashed(std::uint64_t hash, Numbers... numbers) {
  ((hash = scrambled(scrambled(hash + kGoldenStep) ^ static_cast<std::uint64_t>(numbers))), ...);
  return hash;
}

std::uint64_t hash_of(std::string_view text);

}  // namespace peril
