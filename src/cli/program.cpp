#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <filesystem>
#include <sstream>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "cli/usage.h"
#include "core/assert.h"
#include "core/text.h"
#include "files/cleanup.h"
#include "files/files.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "sim/scenario.h"

namespace peril {
namespace {

class Cli11Flags final : public Flags {
 public:
  explicit Cli11Flags(CLI::App& app) : app_(&app) {}

  void add(const std::string& name, bool& field, const std::string& help) override {
    app_->add_flag(name, field, help);
  }

  void add(const std::string& name, std::string& field, const std::string& value_name,
           const std::string& help) override {
    // An unset shell variable must not pass for a flag that was left out.
    const auto not_empty = [](const std::string& text) {
      return std::string(text.empty() ? "the value is empty" : "");
    };
    const auto read = [=, &field](const std::string& text) {
      const std::vector<std::string> values = values_of(name, value_name, text);
      if (values.size() > 1) {
        throw CLI::ValidationError(name, fmt::format("{} matches {} names, and only one is wanted",
                                                     in_quotes(text), values.size()));
      }
      field = values.front();
    };
    app_->add_option_function<std::string>(name, read, help)
        ->type_name(value_name)
        ->required(is_argument(name))
        ->check(not_empty);
  }

  void add(const std::string& name, std::vector<std::string>& field, const std::string& value_name,
           const std::string& help) override {
    const auto read = [=, &field](const std::vector<std::string>& texts) {
      field.clear();
      for (const std::string& text : texts)
        std::ranges::move(values_of(name, value_name, text), std::back_inserter(field));
    };
    app_->add_option_function<std::vector<std::string>>(name, read, help)
        ->type_name(value_name)
        ->required(is_argument(name))
        ->allow_extra_args(is_argument(name));
  }

  // CLI11's own conversion would read 010 as eight.
  void add(const std::string& name, std::int64_t& field, std::int64_t min, std::int64_t max,
           const std::string& help) override {
    PERIL_ASSERT(min <= max);
    const auto read = [=, &field](const std::string& text) {
      const char* end = text.data() + text.size();
      const auto [rest, error] = std::from_chars(text.data(), end, field);
      if (error == std::errc{} && rest == end && field >= min && field <= max) return;
      throw CLI::ValidationError(
          name, fmt::format("expected a whole number from {} to {}, but found {}", min, max,
                            in_quotes(text)));
    };
    app_->add_option_function<std::string>(name, read, help)->type_name("N");
  }

  void add_choice(const std::string& name, std::string& field,
                  const std::vector<std::string>& choices, const std::string& help) override {
    app_->add_option(name, field, help)->type_name("")->check(CLI::IsMember(choices));
  }

 private:
  static bool is_argument(const std::string& name) { return !name.starts_with('-'); }

  // Only paths have wildcards, so the `*` of a setting stays as it is.
  static std::vector<std::string> values_of(const std::string& name, const std::string& value_name,
                                            const std::string& text) {
    const Usage::Option option{{name}, value_name};
    if (!option.is_argument() && !option.takes_file() && !option.takes_folder()) return {text};
    std::vector<std::string> paths = platform::expand_wildcards(text);
    for (const std::string& path : paths) {
      if (const std::string fault = platform::fault_in_path(path); !fault.empty())
        throw CLI::ValidationError(name, fmt::format("{}: {}", path, fault));
    }
    return paths;
  }

  CLI::App* app_;
};

using Commands = std::map<std::string, std::unique_ptr<Command>>;

Usage::Option usage_of(const CLI::Option& option) {
  Usage::Option usage{.help = option.get_description(), .repeats = option.get_expected_max() > 1};
  for (const std::string& name : option.get_snames()) usage.names.push_back('-' + name);
  for (const std::string& name : option.get_lnames()) usage.names.push_back("--" + name);
  if (usage.names.empty()) usage.names.push_back(option.get_name());
  if (option.get_items_expected_max() == 0) return usage;
  usage.value = option.get_type_name();
  // CLI11 exposes an option's choices only in its type name, as ":{a,b}".
  if (const std::string_view list = usage.value; list.starts_with(":{")) {
    for (const std::string_view choice : split(list.substr(2, list.size() - 3), ','))
      usage.choices.emplace_back(choice);
    usage.value = "CHOICE";
  }
  return usage;
}

Usage usage_of(const CLI::App& app, const Commands& commands) {
  Usage usage{app.version(), app.get_description()};
  for (const CLI::Option* option : app.get_options()) usage.flags.push_back(usage_of(*option));
  for (const CLI::App* sub : app.get_subcommands({})) {
    Usage::Subcommand& command =
        usage.commands.emplace_back(Usage::Subcommand{commands.at(sub->get_name())->help()});
    for (const CLI::Option* option : sub->get_options())
      (option->get_positional() ? command.arguments : command.flags).push_back(usage_of(*option));
  }
  return usage;
}

// CLI11 stops at the first flag that it refuses, so this applies all the other flags.
void set_valid_flags(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    try {
      if (!option->empty()) option->run_callback();
    } catch (const CLI::ParseError&) {
      continue;
    }
  }
}

int parse_and_run(const std::vector<std::string>& words) {
  CLI::App app("Plays a 2D level thousands of times, and shows where it is dangerous.", "peril");
  app.set_version_flag("--version", fmt::format("peril {} (engine {})", PERIL_VERSION, kEngine));
  app.footer(
      "Start with `peril demo`, or `peril init LEVEL`. `peril COMMAND --help` has examples.");
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // A word that starts with a slash is a path.

  Commands commands;
  bool quiet = false;
  const auto add = [&](std::unique_ptr<Command> command) {
    const Command::Help help = command->help();
    PERIL_ASSERT(!commands.contains(help.name));
    CLI::App* sub = app.add_subcommand(help.name, help.summary)->group("Commands");
    sub->footer("Examples:\n  " + joined(help.examples, "\n  "));
    Cli11Flags flags(*sub);
    command->declare(flags);
    flags.add("--quiet", quiet, "No progress and no closing words; warnings and errors still show");
    commands[help.name] = std::move(command);
  };
  for (const auto make :
       {demo_command,    init_command,    run_command,     report_command,   compare_command,
        what_if_command, learn_command,   suggest_command, check_command,    sweep_command,
        tune_command,    fit_command,     merge_command,   rule_command,     predict_command,
        export_command,  heatmap_command, trace_command,   validate_command, chart_command,
        map_command,     moves_command,   path_command,    reference_command})
    add(make());
  add(usage_command([&] { return usage_of(app, commands); }));

  if (words.size() > 1 && !words[1].starts_with('-') && !commands.contains(words[1])) {
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const auto& entry : commands) names.push_back(entry.first);
    throw InputError(unknown("command", words[1], names));
  }
  try {
    // CLI11 takes the arguments last first, and without the program's name.
    app.parse(std::vector(words.rbegin(), words.rend() - 1));
  } catch (const CLI::ParseError& error) {
    std::ostringstream help_text;
    std::ostringstream error_text;
    const bool is_help = app.exit(error, help_text, error_text) == 0;
    console::print_to_errors(error_text.str());
    console::print(help_text.str());
    if (is_help) return kDone;
    for (CLI::App* sub : app.get_subcommands()) {
      set_valid_flags(*sub);
      commands[sub->get_name()]->begin();
    }
    return kBadInput;
  }
  if (app.get_subcommands().empty()) {
    console::print_to_errors(app.help());
    return kBadInput;
  }
  console::set_quiet(quiet);
  Command& command = *commands[app.get_subcommands().front()->get_name()];
  command.begin();
  return command.run();
}

// If an interrupt has begun, this never returns. Any later interrupt cannot change the exit code.
void block_interrupts() { defer_interrupts().release(); }

}  // namespace

int run_program(int argc, const char* const* argv) {
  const auto fail = [](std::string_view message, ExitCode code) {
    block_interrupts();
    console::error(message);
    return code;
  };
  try {
    platform::prepare_process();
    install_signal_handling();
    const int code = parse_and_run(platform::arguments(argc, argv));
    console::flush();
    block_interrupts();
    return code;
  } catch (const InputError& error) {
    return fail(error.what(), kBadInput);
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(error.path1().string() + ": " + cause_of(error.path1(), error.code()),
                kMachineFailed);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", kMachineFailed);
  } catch (const std::exception& error) {
    return fail(error.what(), kMachineFailed);
  }
}

}  // namespace peril
