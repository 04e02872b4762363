// A small roguelike. Fetch the amulet and reach the stairs; with it, the monsters flee.
//
// One solver holds the level, and a door is an update. The way to your target is a live field,
// which is repaired when a door moves. One more field a turn steers every monster at once.
//
//   roguelike_example          plays in the terminal
//   roguelike_example KEYS     plays those keys, and prints how things stand

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <limits>
#include <lowroad/lowroad.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "keyboard.hpp"

namespace {

using lowroad::Cell;

constexpr double wall = std::numeric_limits<double>::infinity();
constexpr int rows = 11;
constexpr int cols = 39;
constexpr std::string_view first_level =
    "#######################################"
    "#.......#.............#...............#"
    "#..@....+......g......+....~~~~....g..#"
    "#.......#.............#...~~~~~~......#"
    "####+########.###.#####....~~~~.......#"
    "#.......#.............#...............#"
    "#...g...#..~~~~~~~....########+########"
    "#.......+..~~~~~~~....#...............#"
    "#.......#.............+......g.....*..#"
    "#.>.....#.......g.....#...............#"
    "#######################################";

double cost_of(char tile) {
  if (tile == '#' || tile == '+') return wall;
  return tile == '~' ? 4 : 1;  // Monsters hate water.
}

Cell cell_at(std::size_t place) {
  return {static_cast<int>(place / cols), static_cast<int>(place % cols)};
}

std::vector<double> first_costs() {
  std::vector<double> costs(first_level.size());
  std::transform(first_level.begin(), first_level.end(), costs.begin(), cost_of);
  return costs;
}

class Game {
 public:
  Game() {
    for (std::size_t place = 0; place < tiles_.size(); ++place) {
      if (tiles_[place] == 'g') monsters_.push_back(cell_at(place));
      if (tiles_[place] == 'g' || tiles_[place] == '@') tiles_[place] = '.';
    }
  }

  [[nodiscard]] bool is_over() const { return health_ <= 0 || has_won_; }

  void play(char key) {
    news_.clear();
    if (key == 'c') {
      shut_doors();
    } else if (key == 't') {
      if (target_.at(player_) == wall) news_ = "Open a door first. ";
      move_to(target_.step(player_));
    } else if (const auto way = std::string_view("wasdkhjl").find(key); way < 8) {
      constexpr Cell ways[]{{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
      move_to({player_.row + ways[way % 4].row, player_.col + ways[way % 4].col});
    } else if (key != '.') {
      return;
    }
    target_.refresh();
    move_monsters();
  }

  void draw() const {
    std::string picture = tiles_;
    for (const Cell monster : monsters_) picture[place_of(monster)] = 'g';
    picture[place_of(player_)] = '@';
    for (std::size_t row = 0; row < rows; ++row)
      std::cout << picture.substr(row * cols, cols) << '\n';
    std::cout << "Health " << health_ << ", " << monsters_.size() << " monsters. " << news_ << '\n';
    if (is_over()) {
      std::cout << (has_won_ ? "You escape with the amulet!\n" : "You die.\n");
      return;
    }
    const lowroad::Route way = target_.route_to(player_);
    std::cout << (has_amulet_ ? "The stairs (>): " : "The amulet (*): ")
              << (way ? std::to_string(way.cells.size() - 1) + " steps away" : "behind a shut door")
              << "\nwasd or hjkl: walk, open, strike   c: shut   t: travel   .: wait   q: quit\n";
  }

 private:
  static std::size_t place_of(Cell cell) {
    return static_cast<std::size_t>(cell.row) * cols + cell.col;
  }

  [[nodiscard]] bool has_monster(Cell cell) const {
    return std::find(monsters_.begin(), monsters_.end(), cell) != monsters_.end();
  }

  void set_tile(Cell cell, char tile) {
    tiles_[place_of(cell)] = tile;
    level_.update(cell, cost_of(tile));
  }

  void shut_doors() {
    for (const Cell by : {Cell{-1, 0}, Cell{0, -1}, Cell{1, 0}, Cell{0, 1}}) {
      const Cell cell{player_.row + by.row, player_.col + by.col};
      if (tiles_[place_of(cell)] == '/' && !has_monster(cell)) set_tile(cell, '+');
    }
  }

  void move_to(Cell cell) {
    const char tile = tiles_[place_of(cell)];
    if (std::erase(monsters_, cell) > 0) {
      news_ += "You slay a monster. ";
    } else if (tile == '+') {
      set_tile(cell, '/');
    } else if (tile != '#') {
      player_ = cell;
      has_won_ = tile == '>' && has_amulet_;
      if (tile == '*') take_amulet();
    }
  }

  void take_amulet() {
    has_amulet_ = true;
    set_tile(player_, '.');
    target_ = level_.field(cell_at(tiles_.find('>')));
    news_ += "The amulet glows, and the monsters flee. ";
  }

  // Every cell starts at minus a little more than its distance. Downhill then leads away from the
  // player, and out through a door rather than into a corner.
  [[nodiscard]] lowroad::Field fleeing_from(const lowroad::Field& chase) const {
    std::vector<lowroad::Source> refuges =
        lowroad::sources_from({chase.totals().data(), rows, cols});
    for (lowroad::Source& refuge : refuges) refuge.total *= -1.2;
    return level_.field(refuges);
  }

  void move_monsters() {
    const lowroad::Field chase = level_.field(player_);
    const lowroad::Field urge = has_amulet_ ? fleeing_from(chase) : chase;
    for (Cell& monster : monsters_) {
      const Cell next = urge.step(monster);
      if (next == player_) {
        --health_;
        news_ += "You are bitten. ";
      } else if (!has_monster(next)) {
        monster = next;
      }
    }
  }

  std::string tiles_{first_level};
  std::vector<double> costs_ = first_costs();
  lowroad::Solver level_{{costs_.data(), rows, cols},
                         {.moves = lowroad::Moves::four(), .model = lowroad::Model::length},
                         lowroad::Prepare::never};
  lowroad::LiveField target_ = level_.field(cell_at(first_level.find('*')));
  Cell player_ = cell_at(first_level.find('@'));
  std::vector<Cell> monsters_;
  int health_ = 6;
  bool has_amulet_ = false;
  bool has_won_ = false;
  std::string news_;
};

}  // namespace

int main(int argc, char** argv) {
  Game game;
  if (argc > 1) {
    for (const char key : std::string_view(argv[1])) {
      if (!game.is_over()) game.play(key);
    }
    game.draw();
    return 0;
  }
  const Keyboard keyboard;
  for (int key = 0; key != EOF && key != 'q'; key = keyboard.next_key()) {
    game.play(static_cast<char>(key));
    keyboard.clear_screen();
    game.draw();
    if (game.is_over()) break;
  }
}
