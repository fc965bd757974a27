#include "cli/search_run.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "core/text.h"
#include "store/search_journal.h"

namespace peril {
namespace {

// With fewer episodes, an interval would be too wide to mean anything.
constexpr std::int64_t kFewestMeasuringEpisodes = 30;
constexpr std::int64_t kMaxMeasuringEpisodes = 1'000'000;

}  // namespace

void SearchFlags::declare(Flags& flags, const std::string& default_folder) {
  flags.add("--episodes", episodes, kFewestMeasuringEpisodes, kMaxMeasuringEpisodes,
            "How many the result is measured on (default 1000). The search grows with it");
  scenario.declare_without_heat(flags);
  declare_threads(flags, scenario.threads);
  flags.add("--resume", resumes,
            "Go on from the episodes that the folder keeps of a search that was stopped");
  output.declare(flags, default_folder);
}

void SearchFlags::run(const LoadedScenario& loaded, RunFolder& folder, Value own_flags,
                      const std::function<void(const SearchContext&)>& search) const {
  move_aside_unless_resumed(folder, resumes);
  own_flags.set("--seed", batch().seed);
  own_flags.set("--episodes", batch().episodes);
  own_flags.set("--target", target);
  own_flags.set("the release of peril", PERIL_VERSION);
  SearchJournal journal(folder, loaded, own_flags);
  const std::int64_t earlier = journal.episodes_kept();
  if (earlier > 0)
    console::note(fmt::format("Going on from {} that were kept", counted(earlier, "episode")));
  const InterruptHandler handler([&]() -> std::string {
    if (!folder.has_checkpoint()) return "";
    return fmt::format("; {} keeps {}. To go on, add --resume to the same command",
                       folder.path().string(), counted(journal.episodes_kept(), "episode"));
  });
  Progress progress(Progress::kUnknown);
  const auto show = [&](std::int64_t spent, std::int64_t budget) {
    if (spent <= earlier) return;
    progress.set_total(budget - earlier);
    progress.show(spent - earlier);
  };
  const auto note = [&](const std::string& sentence) {
    progress.clear();
    console::note(sentence);
  };
  try {
    search({batch(), &journal, show, note});
  } catch (const InputError&) {
    // A refused search leaves no files behind, but must not delete earlier episodes.
    if (earlier == 0) folder.clear();
    throw;
  }
}

}  // namespace peril
