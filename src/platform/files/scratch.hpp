#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace lowroad {

/// Opens a file of so many zeros in `folder`, with its room on the disk set aside. It has no name,
/// so it goes with its descriptor, however the process ends. Throws a `Failure` that ends with
/// `remedy`.
int open_scratch(const std::string& folder, std::uint64_t bytes, const std::string& remedy);

struct DiskNeed {
  std::string folder = {};
  std::uint64_t bytes = 0;
};

/// Throws if some disk lacks the room for all that is to go on it.
void require_disk(std::span<const DiskNeed> needs, const std::string& remedy);

}  // namespace lowroad
