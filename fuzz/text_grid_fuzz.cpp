// Any bytes read as a grid or fail with a message, and read the same with Windows line ends.

#include "io/common/lines.hpp"
#include "io/grid/readers.hpp"
#include "io/text/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  if (bytes.empty()) return;
  const auto choice = static_cast<unsigned char>(bytes.front());
  ReadOptions options;
  if (choice % 8 >= 4) options.separator = " \t,;"[choice % 4];
  options.digits = choice / 8 % 4;
  options.skip_rows = choice / 32 % 2;
  options.skip_cols = choice % 8 == 3 ? 1 : 0;
  if (choice / 64 % 2 == 1) options.shape = Shape{2, 2};
  if (choice >= 128) options.table.characters = {{' ', 1}, {'~', 2.5}, {U'█', infinity}};

  Input input("fuzz", std::string(bytes.substr(1)));
  const auto text = fuzz::attempt([&] { return plain_text(input); });
  if (!text) return;
  const auto read = [&](std::string_view view) {
    return fuzz::attempt([&] {
      GridFile grid = read_text_grid("fuzz", view, options);
      apply_shape("fuzz", grid, options);
      return fuzz::costs_in(grid);
    });
  };
  std::string windows;
  for (Lines lines(text->view); const auto line = lines.next_any();)
    windows.append(line->text) += "\r\n";
  fuzz::require(read(text->view) == read(windows));
}
