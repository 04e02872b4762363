#pragma once

#include <functional>
#include <string>

namespace lowroad {

/// How a search was run. The words are for people: later releases may add others.
struct Stats {
  std::string method;  ///< "tiles", "queue", "tiles+queue" after a hand-over, or "hierarchy".
  std::string kernel;  ///< "avx512", "avx2", "sse4", "neon", "wasm" or "scalar".
  int threads = 1;     ///< How many threads took part.
};

/// How to run a search. Nothing here changes its result.
struct Options {
  /// The most threads to use; 0 means every core that the process may use. A search never takes
  /// more than that, and a small one takes only the caller's.
  int threads = 0;
  /// Called on the caller's thread, about every 50 ms of a long search, with the share done so far
  /// (an estimate from 0 to 1 that never falls). Returning false makes the search throw
  /// `Cancelled`; an exception from it passes through.
  std::function<bool(double)> progress = {};
  /// If set, filled in when the search ends.
  Stats* stats = nullptr;
};

}  // namespace lowroad
