#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <filesystem>

#include "cli/command.h"
#include "cli/console.h"
#include "core/text.h"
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
    app_->add_option(name, field, help)
        ->type_name(value_name)
        ->required(is_argument(name))
        ->check(not_empty);
  }

  void add(const std::string& name, std::vector<std::string>& field, const std::string& value_name,
           const std::string& help) override {
    app_->add_option(name, field, help)
        ->type_name(value_name)
        ->required(is_argument(name))
        ->allow_extra_args(is_argument(name));
  }

  // CLI11's own conversion would read 010 as eight.
  void add(const std::string& name, std::int64_t& field, std::int64_t min, std::int64_t max,
           const std::string& help) override {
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

  CLI::App* app_;
};

int parse_and_run(int argc, const char* const* argv) {
  CLI::App app("Plays a 2D level thousands of times, and shows where it is dangerous.", "peril");
  app.set_version_flag("--version", fmt::format("peril {} (engine {})", PERIL_VERSION, kEngine));
  app.footer(
      "Start with `peril demo`, or `peril init LEVEL`. `peril COMMAND --help` has examples.");
  app.require_subcommand(0, 1);

  std::map<std::string, std::unique_ptr<Command>> commands;
  bool quiet = false;
  for (const auto make :
       {demo_command,     init_command,     run_command,     report_command, compare_command,
        what_if_command,  learn_command,    check_command,   sweep_command,  tune_command,
        merge_command,    rule_command,     predict_command, export_command, heatmap_command,
        trace_command,    validate_command, chart_command,   map_command,    path_command,
        reference_command}) {
    std::unique_ptr<Command> command = make();
    const Command::Help help = command->help();
    CLI::App* sub = app.add_subcommand(help.name, help.summary)->group("Commands");
    sub->footer("Examples:\n  " + joined(help.examples, "\n  "));
    Cli11Flags flags(*sub);
    command->declare(flags);
    flags.add("--quiet", quiet, "No progress and no closing words; warnings and errors still show");
    commands[help.name] = std::move(command);
  }

  if (argc > 1 && argv[1][0] != '-' && !commands.contains(argv[1])) {
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const auto& entry : commands) names.push_back(entry.first);
    throw InputError(unknown("command", argv[1], names));
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadInput;
  }
  if (app.get_subcommands().empty()) {
    fmt::print(stderr, "{}", app.help());
    return kBadInput;
  }
  console::set_quiet(quiet);
  const ExitCode code = commands[app.get_subcommands().front()->get_name()]->run();
  console::flush();
  return code;
}

}  // namespace

int run_program(int argc, const char* const* argv) {
  const auto report = [](std::string_view message, ExitCode code) {
    console::error(message);
    return code;
  };
  try {
    return parse_and_run(argc, argv);
  } catch (const InputError& error) {
    return report(error.what(), kBadInput);
  } catch (const Interrupted&) {
    return report("interrupted; the unfinished run was not kept", kInterrupted);
  } catch (const std::filesystem::filesystem_error& error) {
    return report(error.path1().string() + ": " + error.code().message(), kMachineFailed);
  } catch (const std::bad_alloc&) {
    return report("out of memory", kMachineFailed);
  } catch (const std::exception& error) {
    return report(error.what(), kMachineFailed);
  }
}

}  // namespace peril
