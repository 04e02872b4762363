#include "platform/files/memory.hpp"

#include <algorithm>
#include <cstring>

#include "platform/backing.hpp"
#include "platform/limits.hpp"
#include "platform/pages.hpp"

namespace lowroad {
namespace {

constexpr std::uint64_t megabyte = 1'000'000;

}  // namespace

std::string megabytes_text(std::uint64_t bytes) {
  return std::to_string((bytes + megabyte - 1) / megabyte) + " MB";
}

Failure out_of_memory(std::string_view file, std::string_view what, std::uint64_t bytes) {
  return {file, std::string(what) + " does not fit in memory: it needs " + megabytes_text(bytes) +
                    ", and this process may use " + std::to_string(memory_limit() / megabyte) +
                    " MB in all"};
}

void require_memory(std::string_view file, std::string_view what, std::uint64_t bytes) {
  // Small jobs skip the look-up, which would show in their start-up time.
  if (bytes > 8 * megabyte && bytes > memory_limit()) throw out_of_memory(file, what, bytes);
}

void require_pages(std::string_view file, std::string_view what, std::uint64_t bytes) {
  if (bytes <= 8 * megabyte) return;
  if (backing() == nullptr || has_address_limit()) require_memory(file, what, bytes);
}

void Free::operator()(void* memory) const {
  if (is_pages)
    release_pages(memory, bytes);
  else
    std::free(memory);
}

void resize(GrowingBlock& block, std::size_t bytes, std::string_view file, std::string_view what) {
  require_pages(file, what, bytes);
  const Free before = block.get_deleter();
  if (before.is_pages && bytes <= before.bytes) return;
  if (before.is_pages || (bytes > megabyte && backing() != nullptr &&
                          bytes > backing()->room() / 16 && !has_address_limit())) {
    GrowingBlock pages(static_cast<std::byte*>(allocate_pages(bytes).release()), {bytes, true});
    if (block) std::memcpy(pages.get(), block.get(), std::min(before.bytes, bytes));
    block = std::move(pages);
    return;
  }
  std::byte* const old = block.release();
  auto* const moved = static_cast<std::byte*>(std::realloc(old, bytes));
  block = moved != nullptr ? GrowingBlock(moved, {bytes}) : GrowingBlock(old, before);
  if (moved == nullptr) throw out_of_memory(file, what, bytes);
}

}  // namespace lowroad
