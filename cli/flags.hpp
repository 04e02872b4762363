#pragma once

#include <functional>
#include <string>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace lowroad::cli {

/// Where a command declares its arguments. It keeps CLI11, which is slow to compile, in one file.
class Flags {
 public:
  /// Takes a flag's value. What it throws is reported after the flag's name and the value.
  using Reader = std::function<void(const std::string&)>;

  explicit Flags(CLI::App& command) : command_(command) {}

  void argument(const std::string& name, const std::string& help, std::string& target);
  void optional_argument(const std::string& name, const std::string& help, std::string& target);

  /// `names` is like "-o,--output". If the flag is given twice, the last counts.
  void value(const std::string& names, const std::string& placeholder, const std::string& help,
             Reader reader);
  /// A flag whose value is a file's name, which may not be empty.
  void path(const std::string& names, const std::string& placeholder, const std::string& help,
            std::string& target);
  /// A flag that may be given many times; `reader` gets each value in order.
  void repeated(const std::string& names, const std::string& placeholder, const std::string& help,
                Reader reader);
  void toggle(const std::string& names, const std::string& help, bool& target);

  /// The heading in `--help` for the flags declared after it.
  void group(const std::string& title);
  /// The end of `--help`: lines that each start with two spaces.
  void examples(const std::string& lines);

 private:
  CLI::App& command_;
};

}  // namespace lowroad::cli
