#include <fmt/core.h>

#include "cli/console.h"
#include "cli/output.h"
#include "report/reports.h"

namespace peril {
namespace {

constexpr std::size_t kRegionsPrinted = 5;

class CompareCommand final : public Command {
 public:
  Help help() const override {
    return {"compare",
            "Tell what really changed between two runs: each metric, and where on the map",
            {"peril compare runs/before runs/after",
             "peril compare runs/before runs/after --no-report --json"}};
  }

  void declare(Flags& flags) override {
    flags.add("BEFORE", before_, "", "A run folder");
    flags.add("AFTER", after_, "",
              "Another. With the same seed, the episodes are paired, which is far sharper");
    output_.declare(flags, "runs/BEFORE-to-AFTER");
  }

  ExitCode run() override {
    const StoredRun before = read_run(before_);
    const StoredRun after = read_run(after_);
    const Path folder = output_.folder(folder_name(before_) + "-to-" + folder_name(after_));
    RunFolder written(folder, RunFolder::kComparison);
    std::string table;
    Warnings warnings;
    const Report report = comparison_report(before, after, !output_.no_report, table, warnings);
    console::warn(warnings);
    output_.write(report, "comparison.json", written);
    output_.print(report.json,
                  fmt::format("{}\n{}\n{}", wrapped_text(report.verdict), table,
                              findings_text(report.findings, kRegionsPrinted)),
                  folder);
    return kDone;
  }

 private:
  std::string before_;
  std::string after_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> compare_command() { return std::make_unique<CompareCommand>(); }

}  // namespace peril
