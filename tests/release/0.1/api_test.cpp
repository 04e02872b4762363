// Every public declaration of 0.1, used as a program written against it may use it.

#include <gtest/gtest.h>

#include <array>
#include <lowroad/lowroad.hpp>

namespace {

using namespace lowroad;
using Starts = std::span<const Source>;
using Cells = std::span<const Cell>;
using Manholes = std::span<const std::int32_t>;

/// Compiles only if the argument, or one of its overloads, has exactly this type.
template <typename Type>
constexpr bool is(std::type_identity_t<Type> /*declaration*/) {
  return true;
}

template <auto... Values>
constexpr bool count_from_zero() {
  int next = 0;
  return ((static_cast<int>(Values) == next++) && ...);
}

// error.hpp
static_assert(std::derived_from<Error, std::invalid_argument>);
static_assert(std::constructible_from<Error, Error::Kind, std::string>);
static_assert(is<Error::Kind (Error::*)() const>(&Error::kind));
static_assert(count_from_zero<Error::Kind::bad_argument, Error::Kind::off_grid,
                              Error::Kind::negative_cost, Error::Kind::total_too_large>());
static_assert(std::derived_from<Cancelled, std::runtime_error> &&
              std::default_initializable<Cancelled>);

// grid.hpp
static_assert(is<std::int32_t Cell::*>(&Cell::row) && is<std::int32_t Cell::*>(&Cell::col));
static_assert(Cell{} == Cell{0, 0} && Cell{1, 2}.col == 2 && std::totally_ordered<Cell>);
static_assert(
    count_from_zero<CostType::u8, CostType::i8, CostType::u16, CostType::i16, CostType::u32,
                    CostType::i32, CostType::u64, CostType::i64, CostType::f32, CostType::f64>());
static_assert(cost_type_of<short>() == CostType::i16 && GridView::max_side == 2'000'000'000);
static_assert(std::copyable<GridView>);
static_assert(std::constructible_from<GridView, const float*, std::int64_t, std::int64_t>);
static_assert(std::constructible_from<GridView, const void*, CostType, std::int64_t, std::int64_t,
                                      std::ptrdiff_t, std::ptrdiff_t>);
static_assert(is<const void* (GridView::*)() const>(&GridView::origin));
static_assert(is<CostType (GridView::*)() const>(&GridView::type));
static_assert(is<std::int32_t (GridView::*)() const>(&GridView::rows));
static_assert(is<std::int32_t (GridView::*)() const>(&GridView::cols));
static_assert(is<std::ptrdiff_t (GridView::*)() const>(&GridView::row_stride));
static_assert(is<std::ptrdiff_t (GridView::*)() const>(&GridView::col_stride));
static_assert(is<bool (GridView::*)(Cell) const>(&GridView::contains));
static_assert(is<double (GridView::*)(Cell) const>(&GridView::at));
static_assert(count_from_zero<Edge::top, Edge::bottom, Edge::left, Edge::right>());
static_assert(is<std::vector<Cell> (*)(const GridView&, Edge)>(&edge_cells));

// rules.hpp
static_assert(count_from_zero<Heading::n, Heading::ne, Heading::e, Heading::se, Heading::s,
                              Heading::sw, Heading::w, Heading::nw>());
static_assert(!Moves::four().has(Heading::ne) && Moves::eight() != Moves::sixteen());
static_assert(is<Moves (*)(std::initializer_list<Heading>)>(&Moves::compass));
static_assert(is<Moves (*)(std::string_view)>(&Moves::parse));
static_assert(is<std::string (Moves::*)() const>(&Moves::name));
static_assert(count_from_zero<Model::cells, Model::entered, Model::length>());
static_assert(count_from_zero<Diagonals::always, Diagonals::one_open, Diagonals::both_open>());
static_assert(CellSize{}.height == 1 && CellSize{}.width == 1 && CellSize{2, 0.5}.width == 0.5);
static_assert(ValueRange{}.low == 0 && ValueRange{}.high == 0 && ValueRange{0, 0.5}.high == 0.5);
static_assert(is<Moves Rules::*>(&Rules::moves) &&
              is<std::optional<Model> Rules::*>(&Rules::model));
static_assert(is<Diagonals Rules::*>(&Rules::diagonals) &&
              is<CellSize Rules::*>(&Rules::cell_size));
static_assert(is<std::vector<ValueRange> Rules::*>(&Rules::walls));
static_assert(is<double Rules::*>(&Rules::max_cost) && is<double Rules::*>(&Rules::turn_cost));
static_assert(is<std::optional<Heading> Rules::*>(&Rules::facing));

// options.hpp
static_assert(is<std::string Stats::*>(&Stats::method) && is<std::string Stats::*>(&Stats::kernel));
static_assert(is<int Stats::*>(&Stats::threads) && is<int Options::*>(&Options::threads));
static_assert(is<std::function<bool(double)> Options::*>(&Options::progress));
static_assert(is<Stats * Options::*>(&Options::stats));

// route.hpp
static_assert(Source{{1, 2}}.total == 0 && Source{{1, 2}, 0.5}.cell.row == 1);
static_assert(count_from_zero<Outcome::found, Outcome::start_on_wall, Outcome::goal_on_wall,
                              Outcome::unreachable>());
static_assert(is<Outcome Route::*>(&Route::outcome) && is<double Route::*>(&Route::total));
static_assert(is<std::vector<Cell> Route::*>(&Route::cells));
static_assert(is<bool (Route::*)() const>(&Route::operator bool));
static_assert(is<Route (*)(const GridView&, Starts, Cells, const Rules&, const Options&)>(&solve));
static_assert(is<Route (*)(const GridView&, Cell, Cell, const Rules&, const Options&)>(&solve));
static_assert(is<Route (*)(const GridView&, const Rules&, const Options&)>(&solve));

// field.hpp
static_assert(!FieldExtras{}.nearest && !FieldExtras{}.routes && FieldExtras{false, true}.routes);
static_assert(std::copyable<Field> &&
              std::constructible_from<Field, std::shared_ptr<const Field::Data>>);
static_assert(is<std::int32_t (Field::*)() const>(&Field::rows));
static_assert(is<std::int32_t (Field::*)() const>(&Field::cols));
static_assert(is<std::span<const double> (Field::*)() const>(&Field::totals));
static_assert(is<double (Field::*)(Cell) const>(&Field::at));
static_assert(is<std::span<const std::uint32_t> (Field::*)() const>(&Field::nearest));
static_assert(is<Route (Field::*)(Cell) const>(&Field::route_to));
static_assert(
    is<Field (*)(const GridView&, Starts, const Rules&, const Options&, FieldExtras)>(&field));
static_assert(
    is<Field (*)(const GridView&, Cell, const Rules&, const Options&, FieldExtras)>(&field));
static_assert(is<Outcome Corridor::*>(&Corridor::outcome) &&
              is<double Corridor::*>(&Corridor::best));
static_assert(is<Field Corridor::*>(&Corridor::excess));
static_assert(is<bool (Corridor::*)() const>(&Corridor::operator bool));
static_assert(is<Corridor (*)(const GridView&, Starts, Cells, const Rules&, const Options&,
                              double)>(&corridor));

// solver.hpp
static_assert(Query{{1, 2}, {3, 4}}.start.col == 2 && Query{{1, 2}, {3, 4}}.goal.row == 3);
static_assert(std::is_nothrow_move_constructible_v<Solver> &&
              std::is_nothrow_move_assignable_v<Solver>);
static_assert(is<Route (Solver::*)(Starts, Cells, const Options&) const>(&Solver::solve));
static_assert(is<Route (Solver::*)(Cell, Cell, const Options&) const>(&Solver::solve));
static_assert(is<std::vector<double> (Solver::*)(std::span<const Query>, const Options&) const>(
    &Solver::totals));

// lanes.hpp
static_assert(LaneRules::max_lanes == 1'000'000 && LaneRules::any_lane == -1);
static_assert(is<std::optional<std::int32_t> LaneRules::*>(&LaneRules::lanes));
static_assert(is<std::optional<std::int32_t> LaneRules::*>(&LaneRules::start));
static_assert(is<double LaneRules::*>(&LaneRules::switch_cost));
static_assert(is<bool LaneRules::*>(&LaneRules::adjacent));
static_assert(is<std::vector<ValueRange> LaneRules::*>(&LaneRules::walls));
static_assert(is<std::int64_t Jump::*>(&Jump::point));
static_assert(Jump{1, 2, 3} == Jump{.point = 1, .from = 2, .to = 3});
static_assert(is<double LaneRoute::*>(&LaneRoute::total));
static_assert(is<std::optional<std::int64_t> LaneRoute::*>(&LaneRoute::blocked_at));
static_assert(is<std::int32_t LaneRoute::*>(&LaneRoute::start));
static_assert(is<std::vector<Jump> LaneRoute::*>(&LaneRoute::jumps));
static_assert(is<bool (LaneRoute::*)() const>(&LaneRoute::operator bool));
static_assert(is<LaneRoute (*)(Manholes, const LaneRules&)>(&lanes));
static_assert(is<LaneRoute (*)(const GridView&, const LaneRules&)>(&lanes));
static_assert(count_from_zero<Track::Keep::total, Track::Keep::route>());
static_assert(std::semiregular<Track> && std::is_nothrow_move_constructible_v<Track> &&
              std::is_nothrow_move_assignable_v<Track>);
static_assert(is<void (Track::*)(Manholes)>(&Track::add));
static_assert(is<void (Track::*)(const GridView&)>(&Track::add));
static_assert(is<std::int64_t (Track::*)() const>(&Track::points));
static_assert(is<std::optional<std::int64_t> (Track::*)() const>(&Track::blocked_at));
static_assert(is<double (Track::*)() const>(&Track::total));
static_assert(is<LaneRoute (Track::*)() const>(&Track::route));
static_assert(is<Stats (Track::*)() const>(&Track::stats));

constexpr std::array<int, 6> rooms{1, 9, 1, 2, 1, 3};

TEST(Release01, CallsKeepTheirDefaults) {
  const GridView grid(rooms.data(), 2, 3);
  const std::array starts{Source{{0, 0}}};
  const std::array goals{Cell{1, 2}};
  const Solver solver(grid);
  for (const double total :
       {solve(grid).total, solve(grid, {0, 0}, {1, 2}).total, solve(grid, starts, goals).total,
        field(grid, starts).at({1, 2}), field(grid, Cell{}).at({1, 2}),
        corridor(grid, starts, goals).best, solver.solve(starts, goals).total,
        solver.solve({0, 0}, {1, 2}).total, solver.totals(std::array{Query{{}, {1, 2}}})[0]}) {
    EXPECT_EQ(total, 7);
  }
  EXPECT_EQ(corridor(grid, starts, goals).excess.at({0, 1}), 7);
  EXPECT_EQ(lanes(std::array{0, 1, 2, 3, 0}).total, 2);
  EXPECT_EQ(lanes(grid).total, 4);
  EXPECT_EQ(Track().points(), 0);
}

TEST(Release01, StructsKeepTheOrderOfTheirFields) {
  const GridView grid(rooms.data(), 2, 3);
  const Rules rules{Moves::eight(), Model::length, Diagonals::both_open, {2, 4}, {{9, 9}}, 99, 6,
                    Heading::e};
  Stats stats{"", "", 0};
  const auto [outcome, total, cells] = solve(grid, rules, {1, nullptr, &stats});
  EXPECT_EQ(outcome, Outcome::found);
  EXPECT_EQ(total, 6 + 3 + 6 + 6 + 8);
  EXPECT_EQ(cells.size(), 4U);
  EXPECT_EQ(stats.threads, 1);
  const auto [ending, best, excess] = corridor(grid, std::array{Source{}}, std::array{Cell{1, 2}});
  EXPECT_TRUE(ending == Outcome::found && best == 7 && excess.rows() == 2);
  const auto [price, blocked_at, start, jumps] = lanes(grid, {2, 1, 0.5, true, {{3, 3}}});
  EXPECT_TRUE(price == 3 && !blocked_at && start == 1 && jumps.size() == 2);
}

}  // namespace
