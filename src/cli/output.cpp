#include "cli/output.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "io/json/print.h"
#include "report/reports.h"

namespace peril {
namespace {

constexpr const char* kIndex = "index.html";

}  // namespace

void OutputFlags::declare(Flags& flags, const std::string& usual) {
  flags.add("--out", out, "DIR", fmt::format("The folder to write (default {})", usual));
  flags.add("--no-report", no_report, "Write the data files only");
  flags.add("--json", json, "Print the results as one line of JSON");
}

void OutputFlags::write(const Report& report, const std::string& json_name,
                        RunFolder& written) const {
  write_file(written.staged(json_name), pretty_json(report.json));
  if (!no_report) stage(report.files, written);
  written.finish(Value::object());
}

void OutputFlags::print(Value results, const std::string& text, const Path& path) const {
  if (json) {
    results.set("folder", path.string());
    console::print(one_line_json(results) + '\n');
  } else if (!console::is_quiet()) {
    console::print(text + (no_report ? fmt::format("Data: {}\n", path.string())
                                     : fmt::format("Report: {}\n", (path / kReportFile).string())));
  }
  console::flush();  // An interrupt would not.
}

void stage(const ReportFiles& files, const RunFolder& folder) {
  for (const auto& [name, bytes] : files) write_file(folder.staged(name), bytes);
}

void check_index_is_ours(const Path& folder) {
  const Path index = folder / kIndex;
  std::error_code missing;
  if (std::filesystem::exists(index, missing) && !Page::is_one(read_file(index)))
    throw InputError(
        index.string() +
        ": peril did not write this file, and its index would replace it; use another folder");
}

void check_parent(const OutputFlags& output) {
  if (const std::string contents = RunFolder::contents_of(output.parent()); !contents.empty()) {
    throw InputError(
        fmt::format("{}: this folder holds one {}, and several scenarios need a subfolder each; "
                    "give --out another",
                    output.parent().string(), contents));
  }
  if (!output.no_report) check_index_is_ours(output.parent());
}

void write_index(const Path& folder, const std::vector<Path>& runs, bool is_silent) {
  replace_file(folder / kIndex, index_page(runs, folder_name(folder)));
  if (!is_silent && !console::is_quiet())
    console::print(fmt::format("\nIndex: {}\n", (folder / kIndex).string()));
}

}  // namespace peril
