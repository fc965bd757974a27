#include <fmt/core.h>

#include "core/text.h"
#include "report/gate/summary.h"

namespace peril {
namespace {

// GitHub takes at most 65,536 characters in a comment.
constexpr std::size_t kMostBytes = 60'000;

// A name must not format, link, or mention anyone.
std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (std::string_view("\\`*_[]<>|~&$#@").find(letter) != std::string_view::npos) safe += '\\';
    safe += letter == '\n' || letter == '\r' ? ' ' : letter;
    if (letter == '@' || letter == '#') safe += "&#8203;";
  }
  return safe;
}

std::string code_block(const std::string& text) {
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}sh\n{1}\n{0}\n\n", fence, text);
}

std::string section_of(const CheckStory& story) {
  std::string text = fmt::format("### {}: {}\n\n", escaped(story.scenario), name_of(story.verdict));
  for (const CheckCase& told : story.cases) {
    if (!story.is_amiss(told)) continue;
    text += fmt::format("**{}** ({})\n\n", escaped(trimmed(told.name)), name_of(told.verdict));
    for (const std::string& line : told.lines) text += fmt::format("- {}\n", escaped(line));
    text += '\n' + (told.command.empty() ? "" : code_block(told.command));
  }
  return text;
}

}  // namespace

std::string CheckSummary::markdown() const {
  const bool is_sure = std::ranges::count(stories, Verdict::unsure, &CheckStory::verdict) == 0;
  const char* otherwise = is_sure ? "passed" : "unsure";
  std::string text =
      fmt::format("## Balance check {}\n\n{}\n\n", has_failed() ? "failed" : otherwise, verdict());
  std::int64_t untold = 0;
  for (const Verdict verdict : {Verdict::failed, Verdict::unsure}) {
    for (const CheckStory& story : stories) {
      if (story.verdict != verdict) continue;
      const std::string section = section_of(story);
      const bool fits = text.size() + section.size() < kMostBytes;
      text += fits ? section : "";
      untold += fits ? 0 : 1;
    }
  }
  if (untold > 0) text += fmt::format("The report has {}.\n\n", counted(untold, "more scenario"));
  const auto has_moved = [](const CheckStory& story) {
    return std::ranges::any_of(story.cases, [](const CheckCase& told) {
      return told.verdict == Verdict::failed && (told.name == "baseline" || told.name == "digest");
    });
  };
  if (std::ranges::any_of(stories, has_moved))
    text +=
        "If the change is meant, run the same check with `--update`, and commit the baseline.\n";
  return text;
}

}  // namespace peril
