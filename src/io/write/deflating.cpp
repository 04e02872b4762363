// On a field's tiles ISA-L is three times as fast as libdeflate, and its output 3% larger. But it
// needs an assembler, so only a build that finds it installed has it.

#include "io/write/deflating.hpp"

#ifdef LOWROAD_HAS_ISAL
#include <isa-l/igzip_lib.h>
#else
#include <libdeflate.h>
#endif

#include <cstdint>
#include <memory>
#include <new>
#include <stdexcept>
#include <vector>

namespace lowroad {
namespace {

// Each returns the size of what it wrote to `to`, or 0 if that has too little room.

#ifdef LOWROAD_HAS_ISAL
std::size_t deflate_into(std::uint8_t* from, std::size_t size, std::uint8_t* to, std::size_t room) {
  const auto stream = std::make_unique<isal_zstream>();
  std::vector<std::uint8_t> tables(ISAL_DEF_LVL2_DEFAULT);
  isal_deflate_stateless_init(stream.get());
  stream->level = 2;
  stream->level_buf = tables.data();
  stream->level_buf_size = static_cast<std::uint32_t>(tables.size());
  stream->gzip_flag = IGZIP_ZLIB;
  stream->end_of_stream = 1;
  stream->next_in = from;
  stream->avail_in = static_cast<std::uint32_t>(size);
  stream->next_out = to;
  stream->avail_out = static_cast<std::uint32_t>(room);
  return isal_deflate_stateless(stream.get()) == COMP_OK ? stream->total_out : 0;
}
#else
std::size_t deflate_into(std::uint8_t* from, std::size_t size, std::uint8_t* to, std::size_t room) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  return libdeflate_zlib_compress(compressor.get(), from, size, to, room);
}
#endif

}  // namespace

std::string_view deflate_behind(std::string& bytes) {
  const std::size_t size = bytes.size();
  // At worst the bytes are stored as they are, with five more for each block of thousands.
  const std::size_t room = size + size / 128 + 512;
  bytes.resize(size + room);
  auto* const from = reinterpret_cast<std::uint8_t*>(bytes.data());
  const std::size_t written = deflate_into(from, size, from + size, room);
  if (written == 0) throw std::length_error("a tile grew as it was compressed");
  return {&bytes[size], written};
}

}  // namespace lowroad
