#include "import/tiled/node.h"

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <charconv>

#include "core/error.h"
#include "core/text.h"
#include "files/encoding.h"
#include "import/tiled/editor.h"

namespace peril::tiled {
namespace {

constexpr std::size_t kGidBytes = 4;

[[noreturn]] void fail_too_large(std::size_t size) {
  throw InputError(fmt::format("the packed data unpacks to more than its stated size of {} cells",
                               size / kGidBytes));
}

std::string decompress_zlib(const std::string& compressed, std::size_t size) {
  constexpr int kZlibOrGzipHeader = MAX_WBITS + 32;
  std::string bytes(size + 1, '\0');
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(compressed.data());
  stream.avail_in = static_cast<uInt>(compressed.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  if (inflateInit2(&stream, kZlibOrGzipHeader) != Z_OK) throw std::bad_alloc();
  const int result = inflate(&stream, Z_FINISH);
  bytes.resize(stream.total_out);
  inflateEnd(&stream);
  if (bytes.size() > size) fail_too_large(size);
  if (result != Z_STREAM_END) throw InputError("the packed data is damaged or cut short");
  return bytes;
}

std::string decompress_zstd(const std::string& compressed, std::size_t size) {
  std::string bytes(size, '\0');
  const std::size_t result =
      ZSTD_decompress(bytes.data(), size, compressed.data(), compressed.size());
  if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) fail_too_large(size);
  if (ZSTD_isError(result) != 0)
    throw InputError(fmt::format("the packed data is damaged: {}", ZSTD_getErrorName(result)));
  bytes.resize(result);
  return bytes;
}

std::string compress_zlib(const std::string& bytes, bool has_gzip_header) {
  constexpr int kGzipHeader = 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                   MAX_WBITS + (has_gzip_header ? kGzipHeader : 0), MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  std::string compressed(deflateBound(&stream, static_cast<uLong>(bytes.size())), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(compressed.data());
  stream.avail_out = static_cast<uInt>(compressed.size());
  deflate(&stream, Z_FINISH);
  compressed.resize(stream.total_out);
  deflateEnd(&stream);
  return compressed;
}

std::string compress_zstd(const std::string& bytes) {
  std::string compressed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress(compressed.data(), compressed.size(), bytes.data(),
                                         bytes.size(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  compressed.resize(size);
  return compressed;
}

std::vector<std::uint32_t> from_csv(std::string_view data, std::size_t count) {
  constexpr std::string_view kSeparators = ", \t\r\n";
  std::vector<std::uint32_t> gids;
  std::size_t start = data.find_first_not_of(kSeparators);
  while (start != std::string_view::npos && gids.size() <= count) {
    const std::string_view cell =
        data.substr(start, data.find_first_of(kSeparators, start) - start);
    const char* end = cell.data() + cell.size();
    const auto [rest, error] = std::from_chars(cell.data(), end, gids.emplace_back());
    if (error != std::errc{} || rest != end) {
      throw InputError(
          fmt::format("cell {} is {}, which is no tile number", gids.size(), in_quotes(cell)));
    }
    start = data.find_first_not_of(kSeparators, start + cell.size());
  }
  return gids;
}

}  // namespace

std::vector<std::uint32_t> decode_gids(const std::string& data, const std::string& encoding,
                                       const std::string& compression, std::size_t count) {
  if (encoding == "csv") return from_csv(data, count);
  if (encoding != "base64") throw InputError(unknown("encoding", encoding, {"csv", "base64"}));
  std::string bytes = from_base64(data);
  if (compression == "gzip" || compression == "zlib") {
    bytes = decompress_zlib(bytes, count * kGidBytes);
  } else if (compression == "zstd") {
    bytes = decompress_zstd(bytes, count * kGidBytes);
  } else if (!compression.empty()) {
    throw InputError(unknown("compression", compression, {"gzip", "zlib", "zstd"}));
  }
  return little_endian_words(bytes);
}

std::string encode_gids(const std::vector<std::uint32_t>& gids, const std::string& compression) {
  const std::string bytes = little_endian_bytes(gids);
  if (compression.empty()) return to_base64(bytes);
  return to_base64(compression == "zstd" ? compress_zstd(bytes)
                                         : compress_zlib(bytes, compression == "gzip"));
}

}  // namespace peril::tiled
