#include <fmt/core.h>

#include "cli/console.h"
#include "cli/search_run.h"
#include "files/json/json.h"
#include "learn/learn.h"
#include "report/learning_report.h"
#include "report/posts.h"
#include "store/heat_use.h"
#include "store/inputs.h"

namespace peril {
namespace {

constexpr std::int64_t kMaxRounds = 100;
constexpr const char* kCopyFolder = "edited";

class LearnCommand final : public Command {
 public:
  Help help() const override {
    return {"learn",
            "Let the enemies learn from the heat, fairly, and write their posts into a copy of the "
            "level",
            {"peril learn crypt.peril.json", "peril learn crypt.peril.json --target win_rate=0.5",
             "peril run crypt.peril.json --heat runs/crypt-learned/heat.json",
             "peril learn crypt.peril.json --set learning.post=walk --alternate"}};
  }

  void declare(Flags& flags) override {
    flags.add("SCENARIO", file_, "", "The scenario file");
    flags.add("--target", flags_.target, "METRIC=VALUE",
              "Make the level this hard. By default it gets as hard as is fair");
    flags.add("--rounds", rounds_, 1, kMaxRounds,
              fmt::format("The most rounds of playing and adapting (default {}, or {} to a target)",
                          LearnPlan::kDefaultRounds, LearnPlan::kDefaultRoundsToATarget));
    flags.add("--allow-unfair", allows_unfair_,
              "Keep a gain even if an expert seldom wins, more players die at the spawn, or a "
              "player who adapts undoes it");
    flags.add("--alternate", alternates_,
              "Let the seeker learn where it dies between the enemies' rounds");
    flags.add("--no-controls", no_controls_,
              "Skip the searches on shuffled heat and on geometry, which take half of the time");
    flags.add_choice("--candidates", candidates_, {"all", "heat", "posts"},
                     "Try everything (default), only the posts that the heat ranks first, or only "
                     "the posts and routes that a level can hold");
    flags_.declare(flags, "runs/NAME-learned");
  }

  ExitCode run() override {
    LoadedScenario loaded = flags_.scenario.load(file_);
    const LearnPlan plan = plan_for(loaded.scenario);
    with_error_prefix(file_, [&] { check_can_learn(loaded.scenario, plan); });
    RunFolder folder(flags_.output.folder(loaded.scenario.name + "-learned"), RunFolder::kLearning,
                     RunFolder::Purpose::play);
    Learning learning;
    flags_.run(loaded, folder, steering_flags(plan), [&](const SearchContext& context) {
      learning = with_error_prefix(file_, [&] { return learn(loaded, plan, context); });
    });

    warn_of_idle_posts(loaded.scenario, learning.learned_policy, learning.warnings);
    console::warn(learning.warnings);
    std::ranges::copy(learning.warnings, std::back_inserter(loaded.warnings));

    const Learned learned =
        learned_of(learning.learned_policy, loaded.scenario, learning.avoided_deaths);
    write_heat(learning.evidence, folder.staged("heat.json"), &learned);
    write_inputs(loaded, folder.staged("inputs"));
    EditedFiles copy;
    if (learning.copy)
      copy = write_edited(loaded, learning.copy->written.edited, folder.staged(), kCopyFolder);
    const Report report = learning_report(loaded, learning, flags_.batch(), copy);
    loaded.scenario.learned_policy = std::make_shared<const LearnedPolicy>(learning.learned_policy);
    stage(post_files(loaded.scenario), folder);
    std::string text = fmt::format("{}Heat: {}\n", report.verdict_and_table(),
                                   (folder.path() / "heat.json").string());
    if (!copy.level.empty())
      text += fmt::format("Level: {}\n", (folder.path() / copy.level).string());
    if (learning.copy && !learning.copy->written.scenario_changes.members().empty()) {
      text += fmt::format("Add to your scenario: {}\n",
                          one_line_json(learning.copy->written.scenario_changes));
    }
    if (!copy.scenario.empty())
      text += fmt::format("Its scenario: {}\n", (folder.path() / copy.scenario).string());
    flags_.output.publish(report, "learning.json", text, folder);
    if (!learning.misses_target()) return kDone;
    if (console::is_quiet()) console::warn({report.verdict});
    return kCheckFailed;
  }

 private:
  // The controls ask whose enemies are the deadliest, which means nothing where all aim at a
  // target.
  LearnPlan plan_for(const Scenario& scenario) const {
    LearnPlan plan{{LearnPlan::kDefaultRounds, std::nullopt, !allows_unfair_, alternates_},
                   !no_controls_ && flags_.target.empty()};
    if (!flags_.target.empty()) {
      plan.search.target = MetricTarget::in(flags_.target, scenario);
      plan.search.max_rounds = LearnPlan::kDefaultRoundsToATarget;
    }
    if (rounds_ > 0) plan.search.max_rounds = static_cast<int>(rounds_);
    if (candidates_ == "heat") plan.search.scope = CandidateScope::heat;
    if (candidates_ == "posts") plan.search.scope = CandidateScope::posts;
    return plan;
  }

  Value steering_flags(const LearnPlan& plan) const {
    return Value::object({{"--rounds", plan.search.max_rounds},
                          {"--allow-unfair", allows_unfair_},
                          {"--alternate", alternates_},
                          {"--candidates", candidates_}});
  }

  std::string file_;
  SearchFlags flags_;
  std::int64_t rounds_ = 0;  // 0 means that --rounds was not given.
  bool allows_unfair_ = false;
  bool alternates_ = false;
  bool no_controls_ = false;
  std::string candidates_ = "all";
};

}  // namespace

std::unique_ptr<Command> learn_command() { return std::make_unique<LearnCommand>(); }

}  // namespace peril
