#pragma once

#include <cstdint>
#include <string_view>

namespace peril {

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr std::uint64_t mix64(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

// 2^64 divided by the golden ratio.
constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15U;

// Folds integers into a hash, in order. Hash a struct field by field, never as raw bytes.
template <class... Numbers>
constexpr std::uint64_t hash_combine(std::uint64_t hash, Numbers... numbers) {
  ((hash = mix64(mix64(hash + kGoldenGamma) ^ static_cast<std::uint64_t>(numbers))), ...);
  return hash;
}

std::uint64_t hash_of(std::string_view text);
// Leaves out carriage returns, since Git may give one machine other line ends than the next.
std::uint64_t hash_of_lines(std::string_view text);

}  // namespace peril
