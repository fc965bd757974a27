#include "cli/output.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "core/text.h"
#include "files/json/json.h"
#include "report/reports.h"

namespace peril {
namespace {

Destination index_destination(const Path& folder) {
  return {folder / "index.html", Page::kGenerator, "the folder"};
}

}  // namespace

void OutputFlags::declare(Flags& flags, const std::string& default_folder) {
  flags.add("-o,--out", out, "DIR",
            fmt::format("The folder to write (default {})", default_folder));
  flags.add("--no-report", no_report, "Write the data files only");
  flags.add("--json", json, "Print the results as one line of JSON");
}

void OutputFlags::publish(const Report& report, const std::string& json_name,
                          const std::string& text, RunFolder& folder) const {
  write_file(folder.staged(json_name), pretty_json(report.json));
  if (!no_report) stage(report.files, folder);
  finish_folder(folder);
  print(report.json, text, folder.path());
}

void OutputFlags::print(Value results, const std::string& text, const Path& path) const {
  if (json) {
    results.set("folder", path.string());
    console::print(one_line_json(results) + '\n');
  } else if (!console::is_quiet()) {
    console::print(text + (no_report ? fmt::format("Data: {}\n", path.string())
                                     : fmt::format("Report: {}\n", (path / kReportFile).string())));
  }
  console::flush();  // An interrupt exits without flushing.
}

void finish_folder(RunFolder& folder, const Value& facts) {
  folder.finish(facts);
  note_previous_results(folder.path(), folder.previous());
}

void note_previous_results(const Path& folder, const std::optional<Path>& previous) {
  if (!previous) return;
  const bool is_run = RunFolder::contents_of(*previous) == RunFolder::kRun;
  console::note(fmt::format(
      "{}: what it held before was moved to {}{}", folder.string(), previous->string(),
      is_run ? ". To see what changed: peril compare " + shell_quoted(folder.string()) : ""));
}

void save_output(const Destination& destination, std::string bytes) {
  if (const std::optional<Path> copy = save_file(destination, std::move(bytes)))
    console::note(fmt::format("{}: it may have been edited, so it was first copied to {}",
                              destination.path.string(), copy->string()));
}

void stage(const ReportFiles& files, const RunFolder& folder) {
  for (const auto& [name, bytes] : files) write_file(folder.staged(name), bytes);
}

void check_index_is_ours(const Path& folder) { check_destination(index_destination(folder)); }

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
  save_output(index_destination(folder), index_page(runs, folder_name(folder)));
  if (!is_silent && !console::is_quiet())
    console::print(fmt::format("\nIndex: {}\n", index_destination(folder).path.string()));
}

}  // namespace peril
