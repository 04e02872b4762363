#include "search/common/run.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graph/words.hpp"
#include "platform/limits.hpp"
#include "platform/threads.hpp"

namespace lowroad {
namespace {

constexpr std::chrono::milliseconds report_interval(50);

thread_local Tuning this_threads_tuning;

}  // namespace

ScopedTuning::ScopedTuning(const Tuning& tuning)
    : previous_(std::exchange(this_threads_tuning, tuning)) {}

ScopedTuning::~ScopedTuning() { this_threads_tuning = previous_; }

Run::Run(const Options& options)
    : options_(&options),
      tuning_(this_threads_tuning),
      kernel_(tuning_.kernel ? *tuning_.kernel : chosen_kernel()) {
  if (options.threads < 0) refuse("threads must be 0 or more");
  if (options.progress) next_report_ = std::chrono::steady_clock::now() + report_interval;
}

Run Run::alone(const Options& options) const {
  Run single = *this;
  single.options_ = &options;
  single.tuning_.threads = 1;
  single.trace_ = {};
  return single;
}

int Run::threads(std::size_t states, Searches searches) const {
  if (tuning_.threads) return *tuning_.threads;
  if (tuning_.cores) return *tuning_.cores;
  return threads_allowed(options_->threads, states, searches == Searches::one_each);
}

void Run::pass_over(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
  // As many doubles as fill a huge page, so that no two threads wait for one to be cleared.
  const std::size_t part = tuning_.threads ? 500 : std::size_t{1} << 18U;
  const std::size_t parts = (count + part - 1) / part;
  if (parts < 4) return work(0, count);
  note_threads(share_items(parts, threads(count), [&](int thread, std::size_t at) {
    work(at * part, std::min(count, (at + 1) * part));
    if (thread == 0) tick(0);
  }));
}

void Run::begin_stage(double from, double to) {
  stage_from_ = from;
  stage_to_ = to;
  begin_part(0, 1);
}

void Run::begin_part(double from, double to) {
  part_from_ = from;
  part_to_ = to;
}

void Run::report(double share) {
  if (std::chrono::steady_clock::now() < next_report_) return;
  const double of_stage = std::lerp(part_from_, part_to_, std::min(share, 1.0));
  reported_ = std::max(reported_, std::lerp(stage_from_, stage_to_, of_stage));
  if (!options_->progress(reported_)) throw Cancelled();
  next_report_ = std::chrono::steady_clock::now() + report_interval;
}

void Run::note_threads(int count) { threads_used_ = std::max(threads_used_, count); }

void Run::note_all_of(const Run& other) {
  trace_.paths |= other.trace_.paths;
  note_effort(other.trace_.effort);
  note_threads(other.threads_used_);
}

void Run::finish() const {
  if (tuning_.trace != nullptr) {
    *tuning_.trace = trace_;
    tuning_.trace->effort_alone = trace_.effort - shared_effort_;
  }
  if (options_->stats == nullptr) return;
  const char* method = trace_.took(FastPath::tiles)
                           ? (trace_.took(FastPath::queue) ? "tiles+queue" : "tiles")
                           : "queue";
  if (trace_.took(FastPath::hierarchy)) method = "hierarchy";
  if (trace_.took(FastPath::blocks)) method = "blocks";
  if (tuning_.method == Method::reference) method = "reference";
  *options_->stats = {method, std::string(name_of(kernel_)), threads_used_};
}

}  // namespace lowroad
