#include "io/common/unpacking.hpp"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <new>

#include "base/failure.hpp"
#include "base/strings.hpp"

namespace lowroad {
namespace {

constexpr std::size_t unpacked_piece = std::size_t{16} << 10U;

Failure corrupt(std::string_view method, std::string_view cause) {
  return Failure("its " + std::string(method) + " data cannot be unpacked: " + std::string(cause));
}

std::string inflated(std::string_view bytes, std::string_view method, std::size_t most) {
  constexpr int either_header = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
  std::string result;
  std::array<char, unpacked_piece> piece;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    const auto offered = static_cast<uInt>(std::min(bytes.size(), unpacked_piece));
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw corrupt(method, stream.msg != nullptr ? stream.msg : "it is cut short");
    bytes.remove_prefix(offered - stream.avail_in);
    result.append(piece.data(), piece.size() - stream.avail_out);
    if (result.size() > most) return result;
    // A gzip file may be several, end to end.
    if (status == Z_STREAM_END && bytes.starts_with("\x1F\x8B")) status = inflateReset(&stream);
  }
  if (!bytes.empty()) throw corrupt(method, "more follows its end");
  return result;
}

std::string from_zstd(std::string_view bytes, std::size_t most) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  std::string result;
  std::array<char, unpacked_piece> piece;
  ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
  for (std::size_t left = 1; (left != 0 || in.pos < in.size) && result.size() <= most;) {
    ZSTD_outBuffer out{piece.data(), piece.size(), 0};
    left = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(left) != 0) throw corrupt("zstd", ZSTD_getErrorName(left));
    if (left != 0 && in.pos == in.size && out.pos == 0) throw corrupt("zstd", "it is cut short");
    result.append(piece.data(), out.pos);
  }
  return result;
}

}  // namespace

std::string decompressed(std::string_view bytes, std::string_view method, std::size_t most) {
  if (method == "zstd") return from_zstd(bytes, most);
  if (method == "gzip" || method == "zlib") return inflated(bytes, method, most);
  throw Failure("its compression is " + in_quotes(method) + ", not gzip, zlib or zstd");
}

}  // namespace lowroad
