#include <algorithm>
#include <limits>
#include <optional>

#include "base/failure.hpp"
#include "base/format.hpp"
#include "common_flags.hpp"
#include "generate/generate.hpp"
#include "generate/traps.hpp"
#include "io/common/grid_file.hpp"
#include "job/results/grid_output.hpp"
#include "job/values.hpp"
#include "lowroad/lanes.hpp"
#include "platform/files/memory.hpp"
#include "progress.hpp"

namespace lowroad::cli {
namespace {

constexpr std::int64_t longest = 1'000'000'000'000'000;
// A float32 holds every hundredth up to here.
constexpr std::int64_t highest_terrain = 100'000;

class GenerateCommand {
 public:
  Exit run(Flags& flags) {
    flags.argument("KIND", "dungeon, maze, terrain or lanes", kind_);
    output_.declare(flags, job_, job::value_formats);
    flags.value("--size", "N|ROWS,COLS", "A grid's sides, or a track's length (default: 100)",
                [this](const std::string& text) { read_size(text); });
    flags.value("--seed", "N", "The same seed gives the same bytes (default: 1)",
                [this](const std::string& text) {
                  seed_ = job::parse_whole(text, 0, std::numeric_limits<std::int64_t>::max());
                });
    flags.value(
        "--max,--lanes", "N", "The most expensive room (99) or ground (100), or the last lane (3)",
        [this](const std::string& text) { most_ = job::parse_whole(text, 0, 0xFFFF'FFFF); });
    flags.value("--tracks", "N", "The number of tracks (default: 1)",
                [this](const std::string& text) { tracks_ = job::parse_whole(text, 1, longest); });
    flags.toggle("--tricky", "A dungeon or tracks that the usual wrong programs fail", tricky_);
    flags.parse(
        "  lowroad generate dungeon --seed 7 -o dungeon.txt\n"
        "  lowroad generate dungeon --size 5 --tricky\n"
        "  lowroad generate terrain --size 1000,2000 -o terrain.npy\n"
        "  lowroad generate lanes --size 50000 --tracks 100 | lowroad lanes");

    try {
      kind_ = job::parse_choice(kind_, {"dungeon", "maze", "terrain", "lanes"});
    } catch (const Failure& failure) {
      throw Failure("KIND " + in_quotes(kind_) + ": " + failure.what());
    }
    if (tracks_ && kind_ != "lanes") throw Failure("--tracks goes only with lanes");
    if (tricky_ && kind_ != "dungeon" && kind_ != "lanes") {
      throw Failure("--tricky goes only with dungeon or lanes");
    }
    if (most_ && kind_ == "maze")
      throw Failure("--max does not go with a maze, whose floor costs 1");
    if (kind_ == "lanes") make_tracks();
    if (kind_ == "dungeon") make_dungeon();
    if (kind_ == "maze") make_maze();
    if (kind_ == "terrain") make_terrain();
    progress_.reset();
    outputs_.commit();
    return Exit::done;
  }

 private:
  void read_size(const std::string& text) {
    size_.clear();
    for (const std::string_view side : job::comma_parts(text))
      size_.push_back(job::parse_whole(side, 1, longest));
    if (size_.size() > 2) throw Failure("expected N or ROWS,COLS");
  }

  [[nodiscard]] std::int64_t most(std::int64_t usual, std::int64_t highest) const {
    if (most_ && (*most_ < 1 || *most_ > highest)) {
      throw Failure("for " + kind_ + ", --max must be from 1 to " + std::to_string(highest));
    }
    return most_.value_or(usual);
  }

  /// For about so many numbers up to `highest`, each with so many `more` characters.
  generate::Sink open_text(double numbers, std::int64_t highest, std::size_t more) {
    Output& output = outputs_.open(output_.path());
    const double bytes = numbers * static_cast<double>(std::to_string(highest).size() + more);
    const auto expected = static_cast<std::size_t>(std::min(bytes, 1e18));
    return [&output, &progress = progress_.emplace(output.progress(), expected + 1), expected,
            done = std::size_t{0}](std::string_view text) mutable {
      progress.come_to(std::min(done += text.size(), expected));
      output.write(text);
    };
  }

  [[nodiscard]] char separator() const { return output_.format() == "csv" ? ',' : ' '; }

  /// Writes `make(rows, cols)`, through `write_text(grid, sink)` if the format is text or CSV.
  template <typename T, typename Make, typename WriteText>
  void make_grid(const Make& make, const WriteText& write_text) {
    require_shape("--size", size_.front(), size_.back());
    require_memory("--size", "the grid", size_.front() * size_.back() * sizeof(T));
    const auto rows = static_cast<std::int32_t>(size_.front());
    const auto cols = static_cast<std::int32_t>(size_.back());
    const std::string format = output_.format();
    if (format == "text" || (format == "csv" && kind_ != "maze")) {
      const double cells = 1.0 * rows * cols;
      const generate::Sink sink =
          kind_ == "maze" ? open_text(cells, 1, 0)
                          : open_text(cells, most_.value_or(99), kind_ == "terrain" ? 4 : 1);
      write_text(make(rows, cols).view(), sink);
    } else {
      job::GridOutput output(outputs_, output_.path(), format, program);
      output.leave_unplaced();
      output.write(
          {make(rows, cols).view(), kind_ == "maze" ? std::optional(-9999.0) : std::nullopt});
    }
  }

  template <typename T>
  void make_dungeon_of(std::uint32_t highest) {
    make_grid<T>(
        [&](int rows, int cols) {
          return generate::dungeon<T>(rows, cols, seed_, highest, tricky_);
        },
        [&](const GridView& grid, const generate::Sink& sink) {
          generate::write_rooms(grid, highest, separator(), sink);
        });
  }

  void make_dungeon() {
    const auto highest = static_cast<std::uint32_t>(most_.value_or(99));
    if (tricky_ && std::ranges::min(size_) < generate::least_tricky_side) {
      throw Failure("a --tricky dungeon needs a --size of " +
                    std::to_string(generate::least_tricky_side) + " or more each way");
    }
    if (tricky_ && highest == 0) {
      throw Failure("a --tricky dungeon needs a --max of 1 or more, or every route is cheapest");
    }
    if (highest <= 0xFF) return make_dungeon_of<std::uint8_t>(highest);
    if (highest <= 0xFFFF) return make_dungeon_of<std::uint16_t>(highest);
    make_dungeon_of<std::uint32_t>(highest);
  }

  void make_maze() {
    make_grid<float>([&](int rows, int cols) { return generate::maze(rows, cols, seed_); },
                     generate::write_map);
  }

  void make_terrain() {
    const auto highest = static_cast<double>(most(100, highest_terrain));
    make_grid<float>(
        [&](int rows, int cols) { return generate::terrain(rows, cols, seed_, highest); },
        [&](const GridView& grid, const generate::Sink& sink) {
          generate::write_hundredths(grid, separator(), sink);
        });
  }

  void make_tracks() {
    if (size_.size() > 1) throw Failure("for lanes, --size is one length; --lanes sets the lanes");
    if (output_.format() != "text")
      throw Failure("tracks are written only as text; give --format text");
    const auto lanes = static_cast<std::int32_t>(most(3, LaneRules::max_lanes));
    if (tricky_) require_room_for_traps(lanes);
    const double points =
        static_cast<double>(tracks_.value_or(1)) * static_cast<double>(size_.front());
    const generate::Sink sink = open_text(points, lanes, 1);
    generate::Random random(seed_);
    sink(std::to_string(tracks_.value_or(1)) + '\n');
    for (std::int64_t track = 0; track < tracks_.value_or(1); ++track) {
      std::vector<std::int32_t> opening;
      if (tricky_) opening = generate::tricky_opening(track, size_.front(), lanes, random);
      generate::write_track(size_.front(), lanes, random, sink, opening);
    }
  }

  void require_room_for_traps(std::int32_t lanes) const {
    if (lanes < 3) throw Failure("--tricky needs 3 lanes or more, to jump over a manhole");
    const generate::TrapLengths least = generate::trap_lengths(lanes);
    const bool may_share = tracks_.value_or(1) >= generate::trap_count;
    if (size_.front() >= (may_share ? least.for_any : least.for_all)) return;
    throw Failure(formatted(
        "on {} lanes, --tricky needs a --size of {} or more, or of {} with --tracks {} or more",
        lanes, least.for_all, least.for_any, generate::trap_count));
  }

  std::string kind_;
  job::Job job_ = new_job();
  OutputFlags output_;
  std::vector<std::int64_t> size_{100};
  std::uint64_t seed_ = 1;
  std::optional<std::int64_t> most_;
  std::optional<std::int64_t> tracks_;
  bool tricky_ = false;
  ProgressBars bars_;
  Outputs outputs_{{}, [this](double share) { bars_("writing", share); }};
  std::optional<WritingProgress> progress_;
};

}  // namespace

Exit generate_command(Flags& flags) { return GenerateCommand().run(flags); }

}  // namespace lowroad::cli
