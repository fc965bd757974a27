#include <gmock/gmock.h>

#include "core/text.h"

namespace peril::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Text, LinesLoseTheirMarkAndTheirEnds) {
  EXPECT_THAT(lines_of("\xEF\xBB\xBFone\r\n\r\ntwo\n\n"), ElementsAre("one", "", "two"));
  EXPECT_THAT(lines_of("one\rtwo\r"), ElementsAre("one", "two"));
  EXPECT_THAT(lines_of(""), IsEmpty());
}

TEST(Text, SplittingKeepsEmptyParts) {
  EXPECT_THAT(split(",a,,", ','), ElementsAre("", "a", "", ""));
  EXPECT_EQ(joined({"", "a", ""}, ","), ",a,");
}

TEST(Text, ANumberIsTheWholeTextAndFinite) {
  EXPECT_EQ(parse_number("-1.5e2"), -150);
  for (const char* text : {"", "1 ", "1,5", "nan", "inf", "1e999", "0x10"})
    EXPECT_FALSE(parse_number(text)) << text;
}

TEST(Text, NumbersArePlainDecimals) {
  EXPECT_EQ(thousandths(348'400), "348.4");
  EXPECT_EQ(thousandths(-5), "-0.005");
  EXPECT_EQ(thousandths(100'000), "100");
  EXPECT_EQ(thousandths(0), "0");
  EXPECT_EQ(grouped(-1'002'003), "-1,002,003");
  EXPECT_EQ(significant(0.000012345, 3), "0.0000123");
  EXPECT_EQ(significant(9.996, 3), "10");
  EXPECT_EQ(counted(1, "enemy", "enemies"), "1 enemy");
  EXPECT_EQ(counted(2000, "tick"), "2,000 ticks");
}

TEST(Text, AQuoteShowsControlCharactersAndIsCutBetweenLetters) {
  EXPECT_EQ(in_quotes("a\nb"), R"("a\x0ab")");
  std::string accents = "x";
  for (int i = 0; i < 100; ++i) accents += "é";
  EXPECT_THAT(in_quotes(accents), EndsWith("é...\""));
}

TEST(Text, AnUnknownNameGetsTheNearestOrAList) {
  EXPECT_THAT(unknown("key", "Enemeis", {"map", "enemies"}),
              EndsWith(R"(did you mean "enemies"?)"));
  EXPECT_THAT(unknown("key", "zzzzzz", {"map", "enemies"}),
              AllOf(HasSubstr("known, nearest first"), HasSubstr("map")));
  EXPECT_THAT(unknown("key", "a", {}), HasSubstr("there are none"));
}

TEST(Text, AWordIsQuotedForItsShell) {
  using platform::Shell;
  EXPECT_EQ(shell_quoted("it's", Shell::posix), R"('it'\''s')");
  EXPECT_EQ(shell_quoted("a=1,2", Shell::posix), "a=1,2");
  EXPECT_EQ(shell_quoted(R"(a\b)", Shell::posix), R"('a\b')");
  EXPECT_EQ(shell_quoted("it's \u2019", Shell::powershell), "'it''s \u2019\u2019'");
  EXPECT_EQ(shell_quoted("a=1,2", Shell::powershell), "'a=1,2'");
  EXPECT_EQ(shell_quoted("-a.b", Shell::powershell), "'-a.b'");
  EXPECT_EQ(shell_quoted(R"(C:\a\b)", Shell::powershell), R"(C:\a\b)");
}

}  // namespace
}  // namespace peril::test
