#include "flags.hpp"

#include <CLI/CLI.hpp>
#include <utility>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "platform/files/output.hpp"
#include "platform/files/process.hpp"

namespace lowroad::cli {
namespace {

constexpr const char* overview = R"(Examples:
  lowroad solve dungeon.txt -o route.txt
  lowroad generate maze --size 31 | lowroad solve - --show
  echo 0 1 2 3 0 | lowroad lanes

Totals are exact for their moves, but those of --moves any are only close to the true distance.
'lowroad COMMAND --help' lists a command's flags.
Exit status: 0 done; 1 the answer is no; 2 bad input or usage, or a failed read or write.)";

constexpr std::size_t name_columns = 24;
constexpr std::size_t help_columns = 56;

std::string wrapped(std::string help) {
  for (std::size_t start = 0; help.size() - start > help_columns;) {
    const std::size_t space = help.rfind(' ', start + help_columns);
    if (space == std::string::npos || space < start) break;
    help[space] = '\n';
    start = space + 1;
  }
  return help;
}

CLI::Option* add_reader(CLI::App& command, const std::string& names, const std::string& help,
                        Flags::Reader reader) {
  const std::string name = names.substr(names.rfind(',') + 1);
  const auto read_all = [name, reader = std::move(reader)](const CLI::results_t& values) {
    for (const std::string& value : values) job::read_flag(name, value, reader);
    return true;
  };
  return command.add_option(names, read_all, wrapped(help));
}

void add_switch(CLI::App& command, const std::string& names, const std::string& help,
                const std::function<void()>& set) {
  command.add_flag_callback(names, set, wrapped(help))->disable_flag_override();
}

Flags::Reader path_reader(std::string& target) {
  return [&target](const std::string& text) { target = job::parse_path(text); };
}

Flags::Reader option_reader(const job::Option& option, job::Job& job) {
  return [option, &job](const std::string& text) { option.read(job, {text}); };
}

[[noreturn]] void answer(const std::string& text) {
  Outputs outputs;
  outputs.open("-").write(text);
  outputs.commit();
  throw Answered();
}

bool looks_like_a_flag(const std::string& word) { return word.size() > 1 && word.front() == '-'; }

[[noreturn]] void refuse_extra(const CLI::App& app, const std::string& word,
                               const std::string& help) {
  if (looks_like_a_flag(word)) {
    throw Failure("there is no flag " + in_quotes(word) + help);
  }
  if (app.get_option_no_throw("--output") == nullptr) {
    throw Failure(in_quotes(word) + " is one argument too many" + help);
  }
  throw Failure(in_quotes(word) +
                " is one argument too many; to write to a file, put -o before it");
}

void parse_words(CLI::App& app, std::span<const std::string> words,
                 const Flags::Reader& more = {}) {
  const std::string help = "; see '" + app.get_name() + " --help'";
  app.allow_extras();
  app.allow_windows_style_options(false);
  app.get_formatter()->column_width(name_columns);
  app.get_formatter()->label("REQUIRED", "");
  app.get_formatter()->label("Positionals", "Arguments");
  app.set_help_flag("-h,--help", "Print this help")->group("Options");
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend() - (words.empty() ? 0 : 1)));
  } catch (const CLI::CallForHelp&) {
    answer(app.help());
  } catch (const CLI::CallForVersion& version) {
    answer(std::string(version.what()) + '\n');
  } catch (const CLI::ParseError& error) {
    const std::string cause = error.what();
    const std::size_t jargon = cause.find(" was given a disallowed flag override");
    throw Failure(
        (jargon == std::string::npos ? cause : "--" + cause.substr(0, jargon) + " takes no value") +
        help);
  }
  bool flags_have_ended = false;
  for (const std::string& word : app.remaining()) {
    if (word == "--" && !std::exchange(flags_have_ended, true)) continue;
    if (!more || (looks_like_a_flag(word) && !flags_have_ended)) refuse_extra(app, word, help);
    if (word.empty()) throw Failure("the name of an input file is empty");
    more(word);
  }
}

}  // namespace

void Flags::argument(const std::string& name, const std::string& help, std::string& target) {
  add_reader(command_, name, help, path_reader(target))->required();
}

void Flags::argument(const job::Option& option, job::Job& job) {
  std::string name = option.name;
  std::ranges::transform(name, name.begin(), [](char letter) { return letter - 'a' + 'A'; });
  add_reader(command_, name, option.description(), option_reader(option, job))
      ->required(*option.default_text == '\0');
}

void Flags::arguments(const std::string& name, const std::string& help,
                      std::vector<std::string>& target) {
  // CLI11's own lists would split a file named "[a,b]", so the rest are taken from its extras.
  more_ = [&target](const std::string& text) {
    for (const std::string& file : files_named(job::parse_path(text))) target.push_back(file);
  };
  add_reader(command_, name, help, more_)->required();
}

void Flags::value(const std::string& names, const std::string& placeholder, const std::string& help,
                  Reader reader, bool repeats) {
  CLI::Option* const option = add_reader(command_, names, help, std::move(reader));
  (repeats ? option->take_all() : option->take_last())->type_name(placeholder);
}

void Flags::toggle(const std::string& names, const std::string& help, bool& target) {
  add_switch(command_, names, help, [&target] { target = true; });
}

void Flags::group(const std::string& title) { command_.option_defaults()->group(title); }

void Flags::options(const job::OptionGroup& list, job::Job& job) {
  group(list.title);
  for (const job::Option& option : list.options) {
    const Reader read = option_reader(option, job);
    const std::string name = as_flag(option.name, "");
    if (option.form.type == job::Type::flag) {
      add_switch(command_, name, option.description(), [read] { read(""); });
    } else {
      value(name == "--output" ? "-o," + name : name, option.form.placeholder, option.description(),
            read, option.form.repeats);
    }
  }
}

void Flags::parse(const std::string& examples) {
  command_.footer("Examples:\n" + examples);
  parse_words(command_, words_, more_);
}

void Flags::refuse(std::initializer_list<std::string_view> titles, const std::string& cause) const {
  for (const CLI::Option* option : command_.parse_order()) {
    if (is_one_of(option->get_group(), titles)) throw Failure(option->get_name() + ' ' + cause);
  }
}

// Only the chosen command's flags are built, which keeps start-up short.
Exit run_command(std::span<const CommandEntry> commands, std::span<const std::string> words) {
  for (const CommandEntry& entry : commands) {
    if (words.size() < 2 || words[1] != entry.name) continue;
    CLI::App app(std::string(entry.summary) + '.', std::string("lowroad ") + entry.name);
    Flags flags(app, words.subspan(1));
    return entry.run(flags);
  }
  const std::string names = listed(commands, ", ", &CommandEntry::name);
  if (words.size() > 1 && words[1][0] != '-') {
    throw Failure("there is no command " + in_quotes(words[1]) + "; choose from " + names);
  }
  CLI::App app("Exact least-cost routes on grids.", "lowroad");
  app.set_version_flag("--version", "lowroad " LOWROAD_VERSION, "Print the version");
  app.footer(overview);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  for (const CommandEntry& entry : commands)
    app.add_subcommand(entry.name, entry.summary)->group("Commands");
  app.require_subcommand(0, 1);
  parse_words(app, words.first(std::min<std::size_t>(words.size(), 2)));
  throw Failure("name a command: " + names + "; see 'lowroad --help'");
}

}  // namespace lowroad::cli
