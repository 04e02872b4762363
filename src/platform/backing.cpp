#include "platform/backing.hpp"

#include <cstring>
#include <utility>

namespace lowroad {
namespace {

Backing* programs_backing = nullptr;
thread_local bool is_kept_in_memory = false;

}  // namespace

Backing* backing() { return is_kept_in_memory ? nullptr : programs_backing; }

void set_backing(Backing* chosen) { programs_backing = chosen; }

void copy_large(void* to, const void* from, std::size_t bytes) {
  if (programs_backing != nullptr) return programs_backing->copy(to, from, bytes);
  std::memcpy(to, from, bytes);
}

void forget_large(void* memory) noexcept {
  if (programs_backing != nullptr) programs_backing->forget(memory);
}

KeptInMemory::KeptInMemory() : was_kept_(std::exchange(is_kept_in_memory, true)) {}

KeptInMemory::~KeptInMemory() { is_kept_in_memory = was_kept_; }

}  // namespace lowroad
