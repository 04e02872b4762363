#pragma once

// Files as memory, which each system's folder supplies. A call that fails sets `errno`.

#include <cstddef>
#include <cstdint>

namespace lowroad {

/// Null if it fails. With `at_once`, its pages are brought in now. `unmap_pages` undoes it.
void* map_to_read(int file, std::size_t bytes, bool at_once);

/// Puts a file in the place of all that `map_pages` gave, closed to reading and writing.
bool map_over(void* memory, std::size_t bytes, int file);

enum class Access : std::uint8_t { read, write };
bool open_pages(void* memory, std::size_t bytes, Access access);
/// Those of a mapped file also leave the process's memory.
bool close_pages(void* memory, std::size_t bytes);

/// A thread that touches a closed page calls `open`, and tries again if that returns true. Null
/// puts back what the process did before.
void catch_faults(bool (*open)(const void* address));

}  // namespace lowroad
