#include "io/run/seal.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <vector>

namespace peril {
namespace {

constexpr std::int64_t kBufferBytes = 1 << 16;

}  // namespace

Seal Seal::extended(const Path& file, std::int64_t end) const {
  std::ifstream stream(file, std::ios::binary);
  stream.seekg(bytes);
  std::vector<char> buffer(kBufferBytes);
  Seal seal = *this;
  while (stream && seal.bytes < end) {
    stream.read(buffer.data(), std::min(kBufferBytes, end - seal.bytes));
    seal.sum = static_cast<std::uint32_t>(
        crc32_z(seal.sum, reinterpret_cast<const Bytef*>(buffer.data()), stream.gcount()));
    seal.bytes += stream.gcount();
  }
  return seal;
}

std::string Seal::checksum() const { return fmt::format("{:08x}", sum); }

}  // namespace peril
