#include <fmt/core.h>

#include "cli/usage.h"
#include "core/text.h"

namespace peril {
namespace {

using Options = std::vector<Usage::Option>;

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string flag_names(const Options& flags) {
  std::vector<std::string> names;
  for (const Usage::Option& flag : flags) names.push_back(joined(flag.names, " "));
  return joined(names, " ");
}

// Returns the arguments with which `compgen` completes the flag's value.
std::string compgen_arguments(const Usage::Option& flag) {
  if (flag.takes_folder()) return "-d";
  return flag.takes_file() ? "-f" : fmt::format("-W '{}'", joined(flag.choices, " "));
}

std::string bash_case(const Usage::Subcommand& command) {
  std::string text = fmt::format("    {})\n      flags='{}' offer=({})\n      case $previous in\n",
                                 command.help.name, flag_names(command.flags),
                                 command.arguments.empty() ? "-W \"$flags\"" : "-f");
  for (const Usage::Option& flag : command.flags) {
    if (!flag.value.empty())
      text += fmt::format("        {}) offer=({}) ;;\n", joined(flag.names, " | "),
                          compgen_arguments(flag));
  }
  return text + "      esac\n      ;;\n";
}

std::string zsh_word(std::string_view text) { return shell_quoted(text, platform::Shell::posix); }

std::string zsh_value(const Usage::Option& flag) {
  if (flag.value.empty()) return {};
  std::string action = flag.takes_folder() ? "_files -/" : flag.takes_file() ? "_files" : " ";
  if (!flag.choices.empty()) action = '(' + joined(flag.choices, " ") + ')';
  return fmt::format(":{}:{}", flag.value, action);
}

std::string zsh_specs(const Options& options) {
  std::string text;
  const auto add = [&](const std::string& spec) { text += " \\\n      " + zsh_word(spec); };
  for (const Usage::Option& option : options) {
    const char* repeat = option.repeats ? "*" : "";
    for (const std::string& name : option.names) {
      const bool takes_equals = name.starts_with("--") && !option.value.empty();
      add(option.is_argument()
              ? fmt::format("{}:{}:_files", repeat, name)
              : fmt::format("{}{}{}[{}]{}", repeat, name, takes_equals ? "=" : "",
                            with_backslashes(option.help, "\\[]"), zsh_value(option)));
    }
  }
  return text;
}

std::string fish_word(std::string_view text) { return '\'' + with_backslashes(text, "\\'") + '\''; }

std::string fish_value(const Usage::Option& flag) {
  if (flag.value.empty()) return {};
  if (flag.takes_folder()) return " -x -a '(__fish_complete_directories)'";
  if (flag.takes_file()) return " -r -F";
  return flag.choices.empty() ? " -x" : " -x -a " + fish_word(joined(flag.choices, " "));
}

std::string fish_flags(const std::string& start, const Options& flags) {
  std::string text;
  for (const Usage::Option& flag : flags) {
    text += start;
    for (const std::string& name : flag.names)
      text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    text += fmt::format("{} -d {}\n", fish_value(flag), fish_word(flag.help));
  }
  return text;
}

// Completes file names, unless the previous word is a flag that takes a value.
std::string fish_arguments(const std::string& start, Options flags) {
  std::erase_if(flags, [](const Usage::Option& flag) { return flag.value.empty(); });
  return fmt::format("{} -n 'not contains -- (commandline -opc)[-1] {}' -F\n", start,
                     flag_names(flags));
}

}  // namespace

std::string bash_completion(const Usage& usage) {
  std::string names;
  std::string cases;
  for (const Usage::Subcommand& command : usage.commands) {
    names += ' ' + command.help.name;
    cases += bash_case(command);
  }
  return fmt::format(R"(# Written by `peril usage --format bash`.
_peril() {{
  local word=$2 previous=$3 flags='{}' offer=(-W '{}')
  # The shell splits --flag=value at the sign.
  if [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  ((COMP_CWORD > 1)) && case ${{COMP_WORDS[1]}} in
{}  esac
  if [[ $word == -* ]]; then offer=(-W "$flags"); fi
  if [[ ${{offer[0]}} != -W ]]; then compopt -o filenames 2>/dev/null; fi
  mapfile -t COMPREPLY < <(compgen "${{offer[@]}}" -- "$word")
}}
complete -F _peril peril
)",
                     flag_names(usage.flags), trimmed(names), cases);
}

std::string zsh_completion(const Usage& usage) {
  std::string commands;
  std::string cases;
  for (const Usage::Subcommand& command : usage.commands) {
    commands += "  " + zsh_word(command.help.name + ':' + command.help.summary) + '\n';
    cases += fmt::format("  {})\n    _arguments{}{}\n    ;;\n", command.help.name,
                         zsh_specs(command.flags), zsh_specs(command.arguments));
  }
  return fmt::format(R"(#compdef peril
# Written by `peril usage --format zsh`.
local -a commands=(
{})
if ((CURRENT == 2)); then
  _arguments{} \
      ':command:{{_describe command commands}}'
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     commands, zsh_specs(usage.flags), cases);
}

std::string fish_completion(const Usage& usage) {
  const std::string at_start = "complete -c peril -n __fish_use_subcommand";
  std::string script = R"(# Written by `peril usage --format fish`.
function __peril_is
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]
end
complete -c peril -f
)" + fish_flags(at_start, usage.flags);
  for (const Usage::Subcommand& command : usage.commands) {
    const std::string within =
        fmt::format("complete -c peril -n '__peril_is {}'", command.help.name);
    script += fmt::format("{} -a {} -d {}\n", at_start, command.help.name,
                          fish_word(command.help.summary));
    if (!command.arguments.empty()) script += fish_arguments(within, command.flags);
    script += fish_flags(within, command.flags);
  }
  return script;
}

}  // namespace peril
