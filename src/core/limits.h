#pragma once

#include <cstddef>
#include <cstdint>

namespace peril::limits {

constexpr int kCellsPerSide = 2048;
constexpr int kActors = 10'000;
constexpr int kNesting = 64;
constexpr std::size_t kFileBytes = std::size_t{256} << 20U;
// As many as a file could hold if they were not packed.
constexpr std::size_t kCellsInAll = kFileBytes / sizeof(std::uint32_t);
constexpr std::size_t kDocumentValues = 1'000'000;
// These two keep every sum and difference of positions within 32 bits.
constexpr int kCoordinatePixels = 900'000;
constexpr int kLengthPixels = 100'000;
constexpr int kTicks = 1'000'000;
constexpr std::int64_t kEpisodes = 1'000'000'000;

}  // namespace peril::limits
