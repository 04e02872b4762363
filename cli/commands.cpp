#include <vector>

#include "command.hpp"

namespace lowroad::cli {

std::unique_ptr<Command> make_solve_command();
std::unique_ptr<Command> make_lanes_command();
std::unique_ptr<Command> make_check_command();
std::unique_ptr<Command> make_generate_command();
std::unique_ptr<Command> make_field_command();
std::unique_ptr<Command> make_corridor_command();
std::unique_ptr<Command> make_batch_command();
std::unique_ptr<Command> make_info_command();

std::span<const CommandEntry> commands() {
  static const std::vector<CommandEntry> table{
      {"solve", "Find the cheapest route across a grid", make_solve_command},
      {"lanes", "Find the fewest lane changes along a track", make_lanes_command},
      {"check", "Say whether an answer is a legal and cheapest route", make_check_command},
      {"generate", "Make a dungeon, a maze, terrain or tracks to test with", make_generate_command},
      {"field", "Find the cheapest total to every cell", make_field_command},
      {"corridor", "Find how much dearer the best route through each cell is",
       make_corridor_command},
      {"batch", "Find the totals of many routes on one grid", make_batch_command},
      {"info", "Show how a grid's file is read", make_info_command},
  };
  return table;
}

}  // namespace lowroad::cli
