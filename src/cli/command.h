#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace peril {

enum ExitCode : std::uint8_t {
  kDone = 0,
  kCheckFailed = 1,
  kBadInput = 2,
  kMachineFailed = 3,
  kInterrupted = 130
};

// Binds a command's flags to its fields. This interface hides CLI11, so that CLI11 is compiled only
// once. A name without dashes declares a required argument.
class Flags {
 public:
  virtual ~Flags() = default;
  virtual void add(const std::string& name, bool& field, const std::string& help) = 0;
  virtual void add(const std::string& name, std::string& field, const std::string& value_name,
                   const std::string& help) = 0;
  virtual void add(const std::string& name, std::vector<std::string>& field,
                   const std::string& value_name, const std::string& help) = 0;
  virtual void add(const std::string& name, std::int64_t& field, std::int64_t min, std::int64_t max,
                   const std::string& help) = 0;
  virtual void add_choice(const std::string& name, std::string& field,
                          const std::vector<std::string>& choices, const std::string& help) = 0;
};

class Command {
 public:
  struct Help {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
  };

  virtual ~Command() = default;
  virtual Help help() const = 0;
  virtual void declare(Flags& flags) = 0;
  // begin() is called before run(). If some flags are refused, it is still called, with the valid
  // flags set.
  virtual void begin() {}
  virtual ExitCode run() = 0;
};

std::unique_ptr<Command> demo_command();
std::unique_ptr<Command> init_command();
std::unique_ptr<Command> run_command();
std::unique_ptr<Command> report_command();
std::unique_ptr<Command> compare_command();
std::unique_ptr<Command> what_if_command();
std::unique_ptr<Command> learn_command();
std::unique_ptr<Command> suggest_command();
std::unique_ptr<Command> check_command();
std::unique_ptr<Command> sweep_command();
std::unique_ptr<Command> tune_command();
std::unique_ptr<Command> fit_command();
std::unique_ptr<Command> merge_command();
std::unique_ptr<Command> rule_command();
std::unique_ptr<Command> predict_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> heatmap_command();
std::unique_ptr<Command> trace_command();
std::unique_ptr<Command> validate_command();
std::unique_ptr<Command> chart_command();
std::unique_ptr<Command> map_command();
std::unique_ptr<Command> moves_command();
std::unique_ptr<Command> path_command();
std::unique_ptr<Command> reference_command();

int run_program(int argc, const char* const* argv);

}  // namespace peril
