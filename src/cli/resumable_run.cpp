#include "cli/resumable_run.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "core/text.h"
#include "study/precision.h"

namespace peril {
namespace {

// At an interrupt, the episodes under way get this long to end. The rest of a second is for saving.
constexpr ResumableBatch::Seconds kGrace{0.25};
// Checkpoints are spaced so that a killed process loses at most this share of the time so far, and
// at most this many seconds.
constexpr double kShareAtRisk = 0.25;
constexpr double kMaxSecondsAtRisk = 10;
// They are spaced more widely if saving would otherwise take more than this share of the time.
constexpr double kMaxShareSaving = 0.01;

}  // namespace

ResumableRun::ResumableRun(StoredRun& run, RunFolder& folder, const RunPlan& plan,
                           const Batch& part, bool resumes)
    : run_(&run),
      folder_(&folder),
      plan_(plan),
      part_(part),
      checkpoint_(folder, plan),
      log_mode_(restore_earlier(resumes)),
      kills_(folder.staged("kills.csv"), run.scenario(), log_mode_),
      episodes_(folder.staged("episodes.csv"), run.scenario(), log_mode_),
      earlier_(run.tally.moments.episodes),
      batch_(run.scenario(), ResumableBatch::default_segment_length(run.scenario(), part.threads),
             *this, run.tally, [this] { end_segment(); }) {}

OutputFile::Mode ResumableRun::restore_earlier(bool resumes) {
  const std::string path = folder_->path().string();
  if (resumes && folder_->has_checkpoint()) {
    round_end_ = checkpoint_.restore(*run_);
  } else if (const std::string contents = RunFolder::contents_of(path);
             resumes && !contents.empty()) {
    try {
      checkpoint_.adopt_finished(*run_, contents);
    } catch (const InputError& error) {
      console::warn({fmt::format("{}: its finished {} will be moved aside, not resumed: {}", path,
                                 contents, error.what())});
    }
  }
  if (checkpoint_.episodes_kept() == 0) {
    run_->tally = empty_tally(run_->scenario());
    return OutputFile::Mode::replace;
  }
  console::note(
      fmt::format("{}: going on from {}", path, counted(checkpoint_.episodes_kept(), "episode")));
  return OutputFile::Mode::append;
}

std::optional<double> ResumableRun::play() {
  try {
    play_rounds();
  } catch (const InputError&) {
    batch_.halt({});
    // A refused run leaves no files behind, but must not delete earlier episodes.
    // Windows keeps a folder for as long as a file in it is open.
    kills_.close();
    episodes_.close();
    if (earlier_ == 0) folder_->clear();
    throw;
  }
  progress_.clear();
  kills_.close();
  episodes_.close();
  return earlier_ > 0 ? std::nullopt : std::optional(progress_.seconds());
}

// A run to a precision sizes each round at the end of the one before. Any other run is one round.
void ResumableRun::play_rounds() {
  const Scenario& scenario = run_->scenario();
  std::optional<Precision> precision;
  if (!plan_.precision.empty()) precision.emplace(plan_.precision, scenario);
  while (true) {
    const std::int64_t played = run_->tally.moments.episodes;
    if (!precision) {
      round_end_ = part_.episodes;
    } else if (round_end_ <= played) {
      round_end_ = precision->next_round_end(scenario, run_->tally, part_.episodes);
    }
    if (round_end_ <= played) break;
    progress_.set_total(round_end_ - earlier_);
    batch_.play({part_.seed, round_end_ - played, part_.threads, part_.first + played});
  }
  if (!precision) return;
  if (const std::string shortfall = precision->shortfall_text(scenario, run_->tally);
      !shortfall.empty()) {
    run_->loaded.warnings.push_back(shortfall);
    progress_.clear();
    console::warn({shortfall});
  }
}

void ResumableRun::take(std::span<const Kill> kills, std::span<const Result> results) {
  for (const Kill& kill : kills) kills_.add(kill);
  for (const Result& result : results) episodes_.add(result);
  progress_.show(taken_ += std::ssize(results));
}

void ResumableRun::end_segment() {
  kills_.flush();
  episodes_.flush();
  const std::int64_t played = run_->tally.moments.episodes;
  checkpoint_.mark(played);
  const double start = progress_.seconds();
  // A round's end is often the run's end, when the final files make a checkpoint needless.
  if (start < next_save_ || played == round_end_) return;
  checkpoint_.save(*run_, round_end_);
  const double end = progress_.seconds();
  next_save_ = end + std::max(std::min(end * kShareAtRisk, kMaxSecondsAtRisk),
                              (end - start) / kMaxShareSaving);
}

std::string ResumableRun::save_at_interrupt() {
  batch_.halt(kGrace);
  const auto hold = defer_interrupts();
  if (!folder_->is_finished()) checkpoint_.save(*run_, round_end_);
  return what_is_kept();
}

std::string ResumableRun::what_is_kept() const {
  if (!folder_->has_checkpoint()) return {};
  return fmt::format("; {} keeps {}. To go on, add --resume to the same command",
                     folder_->path().string(), counted(checkpoint_.episodes_kept(), "episode"));
}

}  // namespace peril
