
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
             "peril compare runs/crypt    # with the run that it replaced",
             "peril compare runs/before runs/after --no-report --json"}};
  }

  void declare(Flags& flags) override {
    flags.add("RUN", runs_, "",
              "The run before and the run after; or one run, to compare with the one that it "
              "replaced. With the same seed, the episodes are paired, which is far sharper");
    output_.declare(flags, "runs/BEFORE-to-AFTER");
  }

  ExitCode run() override {
    if (runs_.size() > 2) throw InputError("compare takes one run folder or two");
    const StoredRun after = read_run(runs_.back());
    const StoredRun before = read_run(earlier_folder());
    const std::string name = (runs_.size() > 1 ? folder_name(runs_.front()) : "previous") + "-to-" +
                             folder_name(runs_.back());
    RunFolder folder(output_.folder(name), RunFolder::kComparison);
    Warnings warnings;
    const Report report = comparison_report(before, after, compare_obstacles(before, after),
                                            !output_.no_report, warnings);
    console::warn(warnings);
    output_.publish(report, "comparison.json",
                    report.verdict_and_table() + findings_text(report.findings, kRegionsPrinted),
                    folder);
    return kDone;
  }

 private:
  Path earlier_folder() const {
    if (runs_.size() > 1) return runs_.front();
    if (const std::optional<Path> previous = RunFolder::latest_previous(runs_.front()))
      return *previous;
    throw InputError(runs_.front() +
                     ": no different run was written here before this one; give two run folders");
  }

  std::vector<std::string> runs_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> compare_command() { return std::make_unique<CompareCommand>(); }

}  // namespace peril
