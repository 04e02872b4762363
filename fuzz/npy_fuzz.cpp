// Any bytes read as a grid or fail with a message.

#include "io/grid/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  const auto read = [](const std::string& file) {
    Input input("fuzz", file);
    fuzz::attempt([&] { return fuzz::costs_in(read_npy(input)); });
  };
  read(fuzz::after("\x93NUMPY", bytes));
  // The same bytes as a type, an order and a shape inside a sound header.
  if (bytes.size() < 12) return;
  std::string header = "{'descr': '" + std::string(bytes.substr(0, 4)) +
                       "', 'fortran_order': " + (bytes[4] % 2 == 0 ? "True" : "False") +
                       ", 'shape': (" + std::string(bytes.substr(5, 7)) + ")}";
  header.resize(118, ' ');
  read(std::string("\x93NUMPY\1\0\x76\0", 10).append(header).append(bytes.substr(12)));
}
