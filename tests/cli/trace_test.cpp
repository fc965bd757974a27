#include <gmock/gmock.h>

#include "core/text.h"
#include "support/files.h"
#include "support/game.h"

namespace peril::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class TraceCommand : public testing::Test {
 protected:
  TraceCommand() {
    folder.write("s.peril.json", hall({R"({"brains": {"orc": {"states": {
        "walk": [{"step": 10}, {"if": {"near": 165}, "goto": "rest"}],
        "rest": [{"if": {"after": 4}, "goto": "fire"}],
        "fire": {"enter": "beam", "waits": true}}}},
      "enemies": [{"id": "a", "brain": "orc", "at": [105, 165]},
                  {"id": "b", "brain": "orc", "at": [105, 75]}]})"}));
  }

  Finished trace(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"trace", "s.peril.json"});
    return folder.peril(flags);
  }

  Scratch folder;
};

TEST_F(TraceCommand, TellsEachChangeWithItsRuleAndTheValuesSeen) {
  EXPECT_THAT(trace({}).out,
              AllOf(HasSubstr("5  a: walk -> rest at (155.0, 165.0), by state walk, rule 2"),
                    HasSubstr("near(165): yes, distance 160"),
                    HasSubstr("9  player DIES at (315.0, 165.0), killed by a"),
                    HasSubstr("ends in a timeout")));
}

TEST_F(TraceCommand, ShowsOnlyTheChosenActorAndTicks) {
  EXPECT_THAT(trace({"--actor", "b"}).out,
              AllOf(HasSubstr("b: walk -> rest"), Not(HasSubstr("a: ")), Not(HasSubstr("DIES"))));
  EXPECT_THAT(trace({"--from", "5", "--to", "5"}).out,
              AllOf(HasSubstr("a: walk -> rest"), Not(HasSubstr("starts")), Not(HasSubstr("b: "))));
  EXPECT_THAT(trace({"--actor", "a", "--from", "2", "--to", "2", "--every", "1"}).out,
              HasSubstr("a is at (125.0, 165.0)"));
}

TEST_F(TraceCommand, RefusesAnUnknownActorAndABackwardRange) {
  EXPECT_THAT(trace({"--actor", "playr"}).err, HasSubstr(R"(did you mean "player")"));
  EXPECT_EQ(trace({"--from", "3", "--to", "2"}).code, 2);
}

TEST_F(TraceCommand, TheOneThatARunPrintsShowsTheFaultWithoutTheOriginalFiles) {
  for (const auto& [rule, word] :
       {std::pair(R"({"step": 999})", "STUCK"), std::pair("", "QUIET")}) {
    folder.write("jam.json", std::string(R"({"states": {"pick": [{"goto": {"fine": 9, "jam": 1}}],
      "fine": {"waits": true}, "jam": [)") +
                                 rule + "]}}");
    folder.write("jam.peril.json", hall({enemy("jam"), R"({"brains": {"jam": "jam.json"}})"}));
    const std::string err = folder
                                .peril({"run", "jam.peril.json", "--seed", "7", "--episodes", "99",
                                        "--no-report", "--out", word})
                                .err;
    std::filesystem::remove(folder.path("jam.json"));
    const std::size_t start = err.find("peril trace ");
    ASSERT_NE(start, std::string::npos) << err;
    std::vector<std::string> arguments;
    for (const std::string_view part : split(lines_of(std::string_view(err).substr(start))[0], ' '))
      arguments.emplace_back(part);
    EXPECT_THAT(folder.peril({arguments.begin() + 1, arguments.end()}).out,
                HasSubstr(std::string("e has been ") + word));
  }
}

}  // namespace
}  // namespace peril::test
