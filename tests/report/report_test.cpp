#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "analysis/survival.h"
#include "report/colour.h"
#include "report/html.h"
#include "support/files.h"
#include "support/room.h"

namespace peril::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Html, MarkupInTextIsEscaped) {
  EXPECT_EQ(html::escaped("<a b=\"é\">&'"), "&#60;a b=&#34;é&#34;&#62;&#38;&#39;");
  EXPECT_THAT(html::table({{"<th1>"}}, {{"<td1>"}}),
              AllOf(HasSubstr("&#60;th1"), HasSubstr("&#60;td1")));
}

TEST(Report, OpensOnItsVerdictAndFindingsEvenWithoutItsScript) {
  const Scratch folder;
  folder.write("room.peril.json", kRoom);
  ASSERT_EQ(folder.peril({"run", "room.peril.json", "--out", "out"}).code, 0);
  const std::string page = folder.read("out/report.html");
  EXPECT_THAT(page.substr(0, page.find("<script")),
              AllOf(HasSubstr("The random bot is caught in"), HasSubstr("<li class=\"finding\""),
                    HasSubstr("peril run inputs/scenario.json --seed 1 --episodes 1000")));
}

TEST(Survival, CountsAnEpisodeOutAtItsFirstDeathAndNotAtItsWin) {
  Survival survival(10);
  Result won;
  won.measures[Measure::ticks] = 4;
  won.measures[Measure::won] = 1;
  Result lost{.first_death = 2};
  lost.measures[Measure::ticks] = 6;
  survival.add(won);
  survival.add(lost);
  std::vector<double> survived;
  for (const Survival::CurvePoint& moment : survival.curve())
    survived.push_back(moment.survived.value);
  EXPECT_EQ(survived, (std::vector<double>{1, 1, 0.5, 0.5, 0.5, 0.5, 0.5}));
  EXPECT_EQ(survival.curve()[3].won.value, 0);
  EXPECT_EQ(survival.curve()[4].won.value, 0.5);
}

TEST(ColourScale, OneExtremeCellDoesNotWashOutTheRest) {
  Surface surface;
  surface.values.assign(500, 2);
  surface.values.push_back(1e6);
  const ColourScale scale(surface);
  EXPECT_EQ(scale.top, 2);
  EXPECT_TRUE(scale.is_clipped);
  EXPECT_EQ(scale.level(1e6), 1);
  EXPECT_EQ(ColourScale(Surface{}).level(0), 0);
}

}  // namespace
}  // namespace peril::test
