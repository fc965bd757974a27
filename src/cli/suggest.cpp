#include "learn/suggest/suggest.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "cli/search_run.h"
#include "report/suggestion_report.h"
#include "store/inputs.h"

namespace peril {
namespace {

class SuggestCommand final : public Command {
 public:
  Help help() const override {
    return {"suggest",
            "Find the smallest edits that make a level as hard as you want, each in a copy of it",
            {"peril suggest crypt.peril.json --target win_rate=0.7",
             "peril suggest crypt.peril.json --target win_rate=40% --lock warden --lock player"}};
  }

  void declare(Flags& flags) override {
    flags.add("SCENARIO", file_, "", "The scenario file");
    flags.add("--target", flags_.target, "METRIC=VALUE", "What to meet");
    flags.add(
        "--lock", locked_, "NAME",
        "Leave this alone: an id, a kind, a zone, player, terrain or settings; may be repeated");
    flags_.declare(flags, "runs/NAME-suggestions");
  }

  ExitCode run() override {
    if (flags_.target.empty())
      throw InputError("it needs --target METRIC=VALUE, such as win_rate=0.7");
    const LoadedScenario loaded = flags_.scenario.load(file_);
    const MetricTarget target = MetricTarget::in(flags_.target, loaded.scenario);
    const Locks locks(loaded, locked_);
    RunFolder folder(flags_.output.folder(loaded.scenario.name + "-suggestions"),
                     RunFolder::kSuggestions, RunFolder::Purpose::play);
    Suggestions found;
    flags_.run(loaded, folder, Value::object({{"--lock", Value::list_of(locked_)}}),
               [&](const SearchContext& context) {
                 found = with_error_prefix(file_,
                                           [&] { return suggest(loaded, target, locks, context); });
               });

    std::vector<EditedFiles> copies;
    copies.reserve(found.best.size());
    for (const Suggestion& suggestion : found.best) {
      copies.push_back(write_edited(loaded, suggestion.edited, folder.staged(),
                                    fmt::format("suggestion-{}", copies.size() + 1)));
    }
    const Report report = suggestion_report(
        loaded, found, {flags_.batch(), copies, folder.path(), !flags_.output.no_report});
    flags_.output.publish(
        report, "suggestions.json",
        found.best.empty() ? wrapped_text(report.verdict) : report.verdict_and_table(), folder);
    if (found.meets_target()) return kDone;
    if (console::is_quiet()) console::warn({report.verdict});
    return kCheckFailed;
  }

 private:
  std::string file_;
  std::vector<std::string> locked_;
  SearchFlags flags_;
};

}  // namespace

std::unique_ptr<Command> suggest_command() { return std::make_unique<SuggestCommand>(); }

}  // namespace peril
