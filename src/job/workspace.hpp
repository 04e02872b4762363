#pragma once

// How much memory a job may take, and where it keeps the rest.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "job/question.hpp"
#include "platform/files/memory_bound.hpp"
#include "platform/files/output.hpp"

namespace lowroad::job {

/// The grids that a search makes.
struct Appetite {
  /// Totals of every state, which it holds at once. A route's are needed only in blocks.
  int fields = 0;
  bool labels = false, directions = false;
  /// The files that are then written, and the least that each will take.
  std::vector<DiskNeed> outputs = {};
};

/// Only one may live at a time. It must outlive the map and the results.
class Workspace {
 public:
  /// If `scratch` is empty, the files go beside the first of `outputs`.
  Workspace(std::optional<std::uint64_t> memory, const std::string& scratch, const Outputs& outputs,
            const Caller& caller);

  /// Runs `search` in memory if it fits, and otherwise in blocks, once the disks are known to have
  /// the room.
  void run(const Question& question, const Appetite& appetite, const Options& options,
           const std::function<void(const Options&)>& search);

  void finish() const { bound_.note_if_passed(); }

 private:
  MemoryBound bound_;
};

}  // namespace lowroad::job
