#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/command.h"

namespace peril {

// The command line, as its parser holds it.
struct Usage {
  struct Option {
    std::vector<std::string> names;  // A flag's with their dashes, the long one last.
    std::string value;               // What the help calls it. Empty if it takes none.
    std::vector<std::string> choices;
    std::string help;
    bool repeats = false;

    bool is_argument() const { return !names.front().starts_with('-'); }
    bool takes_folder() const { return value == "DIR"; }
    bool takes_file() const { return value == "FILE" || value == "LEVEL" || value == "SCENARIO"; }
  };

  struct Verb {
    Command::Help help;
    std::vector<Option> arguments;
    std::vector<Option> flags;
  };

  std::string version;
  std::string summary;
  std::vector<Option> flags;  // Those that need no command.
  std::vector<Verb> commands;
};

std::string man_page(const Usage& usage);
std::string bash_completion(const Usage& usage);
std::string zsh_completion(const Usage& usage);
std::string fish_completion(const Usage& usage);

std::unique_ptr<Command> usage_command(std::function<Usage()> usage);

}  // namespace peril
