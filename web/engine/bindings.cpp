// What the page's workers may call. Each call returns an object with its `notes`, and with an
// `error` in the program's words if it failed. Arrays are views that last until the next call.

#include <emscripten/bind.h>

#include <memory>
#include <new>

#include "base/failure.hpp"
#include "dungeon.hpp"
#include "generate/generate.hpp"
#include "graph/words.hpp"
#include "job/tracks.hpp"
#include "race.hpp"

namespace lowroad::web {
namespace {

using emscripten::val;

std::vector<std::string> notes;
const Context page{{as_flag, [](const std::string& note) { notes.push_back(escaped(note)); }}};
std::unique_ptr<Dungeon> open_dungeon;
Picture ground;
std::optional<Race> race;

template <typename Work>
val answer(const Work& work) {
  val result = val::object();
  notes.clear();
  try {
    work(result);
  } catch (const std::bad_alloc&) {
    result.set("error", "out of memory: the job needs more than this page may use");
  } catch (const Error& error) {
    result.set("error", escaped(job::with_remedy(error, page)));
  } catch (const std::exception& error) {
    result.set("error", escaped(error.what()));
  }
  result.set("notes", val::array(notes));
  return result;
}

Dungeon& dungeon() {
  if (!open_dungeon) throw Failure("no grid is open");
  return *open_dungeon;
}

template <typename T>
val view_of(const void* first, std::size_t count) {
  return val(emscripten::typed_memory_view(count, static_cast<const T*>(first)));
}

val view_of(std::span<const Cell> cells) {
  return view_of<std::int32_t>(cells.data(), 2 * cells.size());
}

std::optional<Cell> cell_from(const val& pair) {
  if (pair.isNull()) return std::nullopt;
  return Cell{pair[0].as<std::int32_t>(), pair[1].as<std::int32_t>()};
}

/// The same text as `lowroad generate` writes.
val generate_grid(const std::string& path, const std::string& kind, int side, unsigned seed) {
  return answer([&](val&) {
    if (side < 1 || side > 4096) throw Failure("expected a size from 1 to 4096");
    Outputs outputs;
    Output& output = outputs.open(path);
    const generate::Sink sink = [&](std::string_view text) { output.write(text); };
    if (kind == "maze")
      generate::write_map(generate::maze(side, side, seed).view(), sink);
    else if (kind == "terrain")
      generate::write_hundredths(generate::terrain(side, side, seed).view(), ' ', sink);
    else
      generate::write_rooms(generate::dungeon(side, side, seed).view(), 99, ' ', sink);
    outputs.commit();
  });
}

/// If it fails, the grid that was open stays so.
val open_grid(const std::string& path, const val& flags) {
  return answer([&](val& result) {
    auto opened =
        std::make_unique<Dungeon>(path, emscripten::vecFromJSArray<std::string>(flags), page);
    try {
      opened->route();
    } catch (const Error& error) {
      throw Failure(path, job::with_remedy(error, page));
    }
    open_dungeon = std::move(opened);
    result.set("rows", dungeon().costs().rows());
    result.set("cols", dungeon().costs().cols());
  });
}

val paint(int row, int col, int side, double cost) {
  return answer([&](val&) { dungeon().paint({row, col}, side, cost); });
}

val every_end(const job::Instance& instance) {
  constexpr std::size_t most_of_each = 2048;
  val ends = val::array();
  for (const bool is_start : {true, false}) {
    const std::size_t count = is_start ? instance.sources.size() : instance.goal_cells.size();
    for (std::size_t at = 0; count > 1 && at < std::min(count, most_of_each); ++at) {
      const Cell cell = is_start ? instance.sources[at].cell : instance.goal_cells[at];
      ends.call<void>("push", val::array(std::vector{cell.row, cell.col, is_start ? 1 : 0}));
    }
  }
  return ends;
}

val solve_grid(const val& start, const val& goal, bool shows_field, bool has_new_look) {
  return answer([&](val& result) {
    Dungeon& map = dungeon();
    map.set_ends(cell_from(start), cell_from(goal));
    map.draw(ground, shows_field, has_new_look);
    result.set("width", ground.width);
    result.set("height", ground.height);
    result.set("farthest", ground.farthest);
    const Route& route = map.route();
    result.set(route ? "total" : "reason", route ? to_text(route.total) : map.why_no_route());
    const job::Instance& instance = map.instance();
    const Cell from = route ? route.cells.front() : instance.sources.front().cell;
    const Cell to = route ? route.cells.back() : instance.goal_cells.front();
    result.set("start", val::array(std::vector{from.row, from.col}));
    result.set("goal", val::array(std::vector{to.row, to.col}));
    result.set("wraps", instance.rules.wrap);
    result.set("isOfLines", instance.rules.moves == Moves::any());
    result.set("everyEnd", every_end(instance));
    // Last, since memory that grows leaves earlier views empty.
    const GridView& costs = map.costs();
    result.set("route", view_of(route.cells));
    result.set("pixels", view_of<std::uint8_t>(ground.pixels.data(), 4 * ground.pixels.size()));
    result.set("costs", costs.type() == CostType::u8
                            ? view_of<std::uint8_t>(costs.origin(), cell_count(costs))
                            : view_of<double>(costs.origin(), cell_count(costs)));
  });
}

val palette() { return view_of<std::uint32_t>(ground.palette.data(), ground.palette.size()); }

val write_route(const std::string& path) {
  return answer([&](val&) { dungeon().write_route(path); });
}

val write_grid(const std::string& path) {
  return answer([&](val&) { dungeon().write_grid(path); });
}

val check(const std::string& answer_path, const std::string& verdict_path) {
  return answer([&](val& result) {
    const Grade grade = dungeon().grade(answer_path);
    Outputs outputs;
    write_grade(outputs.open(verdict_path), grade);
    outputs.commit();
    result.set("correct", grade.verdict == Verdict::correct);
  });
}

val solve_track(const std::string& path, int lanes) {
  return answer([&](val& result) {
    job::Problem problem(page);
    problem.grid = {path};
    job::TrackSolver solver({.rules = {.lanes = lanes}}, problem);
    const auto track = solver.next({.jumps = true, .manholes = true});
    if (!track) throw Failure(path, "it holds no track");
    if (solver.next({})) page.note(path + ": only the first of its tracks is shown");
    val jumps = val::array();
    for (const Jump jump : track->route.jumps)
      jumps.call<void>("push", val::array(std::vector{static_cast<int>(jump.point), jump.to}));
    result.set("jumps", jumps);
    result.set("manholes", val::array(track->manholes));
    result.set("start", track->route.start);
    result.set("total", track->route.total);
  });
}

val prepare_race(const std::string& kind, int side) {
  return answer([&](val&) { race.emplace(kind, side); });
}

val run_race(bool by_reference) {
  return answer([&](val& result) {
    result.set("seconds", race.value().run(by_reference));
    result.set("agrees", race->agrees());
    result.set("totals", view_of<double>(race->totals().data(), race->totals().size()));
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(lowroad) {
  using emscripten::function;
  function("generate", generate_grid);
  function("open", open_grid);
  function("paint", paint);
  function("palette", palette);
  function("solve", solve_grid);
  function("writeRoute", write_route);
  function("writeGrid", write_grid);
  function("check", check);
  function("solveTrack", solve_track);
  function("prepareRace", prepare_race);
  function("runRace", run_race);
}

}  // namespace lowroad::web
