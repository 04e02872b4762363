#include "dungeon.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "graph/words.hpp"
#include "io/write/grid_writers.hpp"
#include "io/write/route_writers.hpp"
#include "job/grading.hpp"
#include "job/loading.hpp"

namespace lowroad::web {
namespace {

void read_option(job::Request& request, const job::Option& option, const std::string& value) try {
  option.read(request, {value});
} catch (const std::exception& error) {
  throw Failure(as_flag(option.name, in_quotes(value)) + ": " + error.what());
}

const job::Option& option_for(const std::string& name) {
  for (const auto options : {job::start_options(), job::goal_options()}) {
    for (const job::Option& option : options) {
      if (option.name == name) return option;
    }
  }
  return job::option_named(name);
}

job::Request request_for(std::span<const std::string> flags, const Caller& caller) {
  job::Request request(caller);
  const std::string dashes = as_flag("", "");
  for (auto word = flags.begin(); word != flags.end(); ++word) {
    if (!word->starts_with(dashes)) throw Failure(in_quotes(*word) + " is one argument too many");
    const std::size_t equals = word->find('=');
    const job::Option& option = option_for(word->substr(0, equals).substr(dashes.size()));
    const bool takes_value = option.placeholder != nullptr;
    if (equals != std::string::npos) {
      if (!takes_value) throw Failure(as_flag(option.name, "") + " takes no value");
      read_option(request, option, word->substr(equals + 1));
    } else if (takes_value && word + 1 == flags.end()) {
      throw Failure(*word + " needs a value: " + option.placeholder);
    } else {
      read_option(request, option, takes_value ? *++word : "");
    }
  }
  request.check_rules();
  return request;
}

bool fits_a_byte(double cost) {
  return cost == infinity || (cost >= 0 && cost < wall_byte && cost == std::floor(cost));
}

std::uint8_t as_byte(double cost) {
  return cost == infinity ? wall_byte : static_cast<std::uint8_t>(cost);
}

/// Calls `visit` with each cost in reading order, and with infinity for a wall.
template <typename Visit>
void for_each_cost(const Costs& costs, const Visit& visit) {
  const Walls walls(costs.view.type(), costs.walls);
  for (std::int32_t row = 0; row < costs.view.rows(); ++row) {
    for (std::int32_t col = 0; col < costs.view.cols(); ++col)
      visit(walls.cost_of(costs.view.at({row, col})));
  }
}

}  // namespace

Dungeon::Dungeon(const std::string& path, std::span<const std::string> flags, const Caller& caller)
    : request_(request_for(flags, caller)), map_(job::load_map(path, request_)) {
  if (cell_count(costs()) > most_cells) {
    throw Failure(map_.name, "at " + shape_of(costs()) +
                                 ", it is too large for this page, which takes as many cells as "
                                 "4096 x 4096; the program has no such limit");
  }
  bool all_fit = true;
  for_each_cost(map_.costs, [&](double cost) { all_fit = all_fit && fits_a_byte(cost); });
  if (all_fit) {
    bytes_.reserve(cell_count(costs()));
    for_each_cost(map_.costs, [&](double cost) { bytes_.push_back(as_byte(cost)); });
    map_.costs = {
        {bytes_.data(), costs().rows(), costs().cols()}, nullptr, {{wall_byte, wall_byte}}};
  } else {
    hold_as_doubles();
  }
  totals_.resize(cell_count(costs()));
}

void Dungeon::hold_as_doubles() {
  doubles_.reserve(cell_count(costs()));
  for_each_cost(map_.costs, [&](double cost) { doubles_.push_back(cost); });
  map_.costs = {{doubles_.data(), costs().rows(), costs().cols()}, nullptr, {}};
}

void Dungeon::forget_answers() {
  question_.reset();
  field_.reset();
  route_.reset();
  is_shaded_ = false;
}

void Dungeon::set_ends(std::optional<Cell> start, std::optional<Cell> goal) {
  if (start == start_ && goal == goal_) return;
  if (start != start_) field_.reset();
  question_.reset();
  route_.reset();
  start_ = start;
  goal_ = goal;
  request_.from = start ? std::vector<job::End>{*start} : own_starts_;
  request_.to = goal ? std::vector<job::End>{*goal} : own_goals_;
}

void Dungeon::paint(Cell corner, int side, double cost) {
  forget_answers();
  // What would be a wall in the file is one here: a speed of 0, or a value that the flags name.
  if (request_.rules.unit && cost == 0) cost = infinity;
  if (request_.table_path.empty())
    cost = Walls(CostType::f64, request_.reading.walls).cost_of(cost);
  if (doubles_.empty() && !fits_a_byte(cost)) hold_as_doubles();
  const std::int64_t cols = costs().cols();
  const auto past = [side](std::int64_t first, std::int64_t end) {
    return std::min(first + side, end);
  };
  for (std::int64_t row = std::max(corner.row, 0); row < past(corner.row, costs().rows()); ++row) {
    for (std::int64_t col = std::max(corner.col, 0); col < past(corner.col, cols); ++col) {
      const auto index = static_cast<std::size_t>(row * cols + col);
      if (doubles_.empty())
        bytes_[index] = as_byte(cost);
      else
        doubles_[index] = cost;
    }
  }
}

const job::Question& Dungeon::question() {
  return question_ ? *question_ : question_.emplace(map_, request_);
}

const Field& Dungeon::field() {
  if (field_) return *field_;
  is_coloured_ = false;
  return field_.emplace(question().field({}, {.routes = true, .out = std::span(totals_)}));
}

const Route& Dungeon::route() {
  if (route_) return *route_;
  const std::vector<Cell>& goals = question().goal_cells;
  return route_.emplace(goals.size() == 1 ? field().route_to(goals[0])
                                          : question().solve({}, false).route);
}

void Dungeon::draw(Picture& picture, bool shows_field, bool has_new_look) {
  const std::span<const double> totals = field().totals();
  if (!is_shaded_) picture.shade(costs());
  if (!is_coloured_ || has_new_look) picture.colour(totals, shows_field);
  is_shaded_ = is_coloured_ = true;
}

std::string Dungeon::why_no_route() {
  return question().why_no_route(question().reason_for(route().outcome, {}));
}

void Dungeon::write_route(const std::string& path) {
  if (!route()) throw Failure(why_no_route());
  Outputs outputs;
  write_route_text(outputs.open(path), route());
  outputs.commit();
}

void Dungeon::write_grid(const std::string& path) {
  std::vector<double> values;
  values.reserve(cell_count(costs()));
  for_each_cost(map_.costs, [&](double cost) { values.push_back(cost); });
  Outputs outputs;
  write_text_grid(outputs.open(path), {values.data(), costs().rows(), costs().cols()}, ' ', 1);
  outputs.commit();
}

Grade Dungeon::grade(const std::string& answer_path) {
  const Options options;
  Checker checker(costs(), question().sources, question().goal_cells, question().rules, options);
  Input answer(answer_path);
  return job::grade_route(checker, answer);
}

}  // namespace lowroad::web
