#include "platform/command_line.hpp"

#include <iostream>
#include <locale>
#include <set>
#include <span>
#include <sstream>

#include <CLI/CLI.hpp>

#include "platform/files.hpp"
#include "platform/system.hpp"

namespace parlor::platform {
namespace {

// Decimal only: CLI11's own conversion reads 010 as eight.
template <class Number>
void add_number(CLI::App& app, const std::string& names, Number& value, Number min, Number max,
                const std::string& help) {
  const auto text_of = [](Number number) { return (std::ostringstream() << number).str(); };
  const std::string wanted =
      std::string(std::is_integral_v<Number> ? "a whole number" : "a number") + " from " +
      text_of(min) + " to " + text_of(max);
  const auto read = [=, &value](const std::string& given) {
    std::istringstream input(given);
    input.imbue(std::locale::classic());
    if (!(input >> value) || !input.eof() || value < min || value > max) {
      throw CLI::ValidationError(names.substr(names.find("--")) + " must be " + wanted +
                                 ", not \"" + given + "\"");
    }
  };
  app.add_option_function<std::string>(names, read, help + " (default " + text_of(value) + ")")
      ->type_name("N");
}

std::string with_default(const std::string& help, const std::string& value) {
  return value.empty() ? help : help + " (default " + value + ")";
}

// A setting's value, without its quotes or a comment after it.
std::string setting_value(const std::string& raw) {
  std::string value = CLI::detail::trim_copy(raw);
  if (value.starts_with('"') || value.starts_with('\'')) {
    const auto end = value.find(value[0], 1);
    if (end == std::string::npos) throw CLI::ValidationError("the closing quote is missing");
    return value.substr(1, end - 1);
  }
  return CLI::detail::trim_copy(value.substr(0, std::min(value.find(" #"), value.find("\t#"))));
}

// CLI11's own reader splits values at commas and spaces, and its errors do not name the line.
void apply_setting(CLI::App& app, const std::string& line, const std::set<CLI::Option*>& flagged) {
  const auto equals = line.find('=');
  if (equals == std::string::npos) throw CLI::ValidationError("write a setting as name = value");
  std::string name = CLI::detail::to_lower(CLI::detail::trim_copy(line.substr(0, equals)));
  std::replace(name.begin(), name.end(), '_', '-');
  CLI::Option* option = app.get_option_no_throw("--" + name);
  if (option == nullptr || !option->get_configurable()) {
    throw CLI::ValidationError("there is no setting called \"" + name + "\"");
  }
  if (flagged.contains(option)) return;
  if (!option->empty()) throw CLI::ValidationError("\"" + name + "\" is set twice");
  option->add_result(setting_value(line.substr(equals + 1)));
  option->run_callback();
}

// The option that an argument such as --port, --port=1, -p or -p1 names, if it is one of ours.
const CLI::Option* option_in(const CLI::App& app, const std::string& argument) {
  if (!argument.starts_with('-')) return nullptr;
  return app.get_option_no_throw(
      argument.substr(0, argument.starts_with("--") ? argument.find('=') : 2));
}

// CLI11 gives an option that lacks a value the next argument, whatever that is, and even after
// `--name=`. It wants the arguments last first.
std::vector<std::string> arguments_for(const CLI::App& app, std::span<const char* const> given) {
  std::vector<std::string> arguments(given.begin(), given.end());
  for (auto at = arguments.begin(); at != arguments.end() && *at != "--"; ++at) {
    const CLI::Option* option = option_in(app, *at);
    if (option == nullptr) continue;
    const std::string name = option->get_name();
    const bool takes_value = option->get_expected_min() > 0;
    if (*at == name + "=") {
      if (!takes_value) throw CLI::ArgumentMismatch("write " + name + " without the =");
      *at = name;
      at = arguments.emplace(at + 1);
    } else if (takes_value && (*at == name || at->size() == 2) && at + 1 != arguments.end()) {
      if (option_in(app, *++at) == nullptr) continue;
      std::ostringstream why;
      why << name << " needs a value, but " << *at
          << " is an option. If you mean it as the value, write " << name << '=' << *at;
      throw CLI::ArgumentMismatch(why.str());
    }
  }
  return {arguments.rbegin(), arguments.rend()};
}

CLI::Option* add_path(CLI::App& app, const std::string& names, std::string& value,
                      const std::string& help) {
  const auto read = [&value](const std::string& given) { value = expand_home(given); };
  return app.add_option_function<std::string>(names, read, help);
}

}  // namespace

std::string version() { return PARLOR_VERSION; }

int run_program(const std::string& name, const std::function<int()>& body) {
  prepare_process();
  try {
    return body();
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
    return dynamic_cast<const InUse*>(&error) != nullptr ? exit_code::in_use : exit_code::failure;
  }
}

CommandLine::CommandLine(const std::string& program, const std::string& summary,
                         std::string examples)
    : app_(std::make_unique<CLI::App>(summary, program)), examples_(std::move(examples)) {
  app_->set_help_flag("-h,--help", "Print this help and exit");
  app_->set_version_flag("--version", program + " " + version(), "Print the version and exit");
  app_->option_defaults()->take_last();
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
}

void CommandLine::text(const std::string& names, const std::string& what, std::string& value,
                       const std::string& help) {
  app_->add_option(names, value, with_default(help, value))->type_name(what);
}

void CommandLine::path(const std::string& names, const std::string& what, std::string& value,
                       const std::string& help) {
  add_path(*app_, names, value, with_default(help, value))->type_name(what);
}

void CommandLine::list(const std::string& names, const std::string& what,
                       std::vector<std::string>& values, const std::string& help) {
  app_->add_option(names, values, help)
      ->type_name(what)
      ->take_all()
      ->allow_extra_args(!names.starts_with('-'));
}

void CommandLine::pairs(const std::string& names, const std::string& what,
                        std::vector<std::pair<std::string, std::string>>& values,
                        const std::string& help) {
  app_->add_option(names, values, help)->type_name(what)->take_all()->allow_extra_args(false);
}

void CommandLine::choice(const std::string& names, const std::string& what, std::string& value,
                         const std::vector<std::string>& choices, const std::string& help) {
  const std::string all = CLI::detail::join(choices, ", ");
  const auto read = [=, &value](const std::string& given) {
    for (const auto& choice : choices) {
      if (CLI::detail::to_lower(choice) != CLI::detail::to_lower(given)) continue;
      value = choice;
      return;
    }
    throw CLI::ValidationError(what + " must be one of " + all + ", not \"" + given + "\"");
  };
  app_->add_option_function<std::string>(names, read, with_default(help + ": " + all, value))
      ->type_name(what);
}

void CommandLine::number(const std::string& names, int& value, int min, int max,
                         const std::string& help) {
  add_number(*app_, names, value, min, max, help);
}

void CommandLine::number(const std::string& names, double& value, double min, double max,
                         const std::string& help) {
  add_number(*app_, names, value, min, max, help);
}

void CommandLine::settings_file(const std::string& fallback, const std::string& help) {
  settings_path_ = fallback;
  add_path(*app_, "--config", settings_path_, help)->type_name("FILE")->configurable(false);
}

void CommandLine::read_settings() {
  if (settings_path_.empty()) return;
  auto text = read_file(settings_path_, std::size_t{64} * 1024);
  if (!text && given("--config")) throw CLI::FileError("there is no file " + settings_path_);
  if (!text) return;
  text = std::string(without_byte_order_mark(*text));
  if (text->contains('\0')) {
    throw CLI::FileError(settings_path_ + " is not UTF-8 text");
  }
  if (!text->contains('\n')) std::replace(text->begin(), text->end(), '\r', '\n');

  const auto on_command_line = app_->get_options([](CLI::Option* one) { return !one->empty(); });
  const std::set<CLI::Option*> flagged(on_command_line.begin(), on_command_line.end());
  std::istringstream lines(*text);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    CLI::detail::trim(line);
    if (line.empty() || line[0] == '#' || line[0] == ';') continue;
    try {
      apply_setting(*app_, line, flagged);
    } catch (const CLI::Error& error) {
      throw CLI::FileError(settings_path_ + ", line " + std::to_string(number) + ": " +
                           error.what());
    }
  }
}

std::optional<int> CommandLine::parse(int argc, const char* const* argv) {
  try {
    app_->parse(arguments_for(*app_, {argv + 1, argv + argc}));
    read_settings();
    return std::nullopt;
  } catch (const CLI::CallForHelp&) {
    std::cout << help();
    return 0;
  } catch (const CLI::CallForVersion& request) {
    std::cout << request.what() << '\n';
    return 0;
  } catch (const CLI::Error& error) {
    std::cerr << app_->get_name() << ": " << error.what() << " (see --help).\n";
    return exit_code::usage;
  }
}

bool CommandLine::given(const std::string& name) const { return app_->count(name) > 0; }

// Fits 80 columns. The manual pages and the completion are made from this layout.
std::string CommandLine::help() const {
  constexpr std::size_t indent = 26;
  constexpr std::size_t width = 79;
  std::string usage = "Usage: " + app_->get_name() + " [OPTION]...";
  std::string options;
  for (const CLI::Option* option : app_->get_options()) {
    std::string line = "  ";
    for (const auto& letter : option->get_snames()) line += "-" + letter + ", ";
    for (const auto& name : option->get_lnames()) line += "--" + name + " ";
    if (option->get_expected_min() > 0) line += option->get_type_name();
    if (option->get_positional()) usage += " [" + option->get_type_name() + "]";

    std::istringstream words(option->get_description());
    bool fits = line.size() < indent - 1;
    if (fits) line.resize(indent - 1, ' ');
    for (std::string word; words >> word; fits = true) {
      if (!fits || line.size() + 1 + word.size() > width) {
        options += std::exchange(line, std::string(indent - 1, ' ')) + '\n';
      }
      line += ' ' + word;
    }
    options += line + '\n';
  }
  return usage + "\n" + app_->get_description() + "\n\nOptions:\n" + options + "\nExamples:\n" +
         examples_;
}

}  // namespace parlor::platform
