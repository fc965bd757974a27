#include <gmock/gmock.h>

#include "files/json/json.h"
#include "support/files.h"

namespace peril::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Value parsed(std::string_view text) { return parse_json(text, {"a.json"}); }

std::string refused(std::string_view text) {
  return refusal_of([&] { parsed(text); });
}

TEST(Json, AValueKnowsItsLineThroughCommentsAMarkAndCrLf) {
  const Value root = parsed("\xEF\xBB\xBF// note\r\n{\"a\": [\r\n1 /* one */,\r\n{\"b\": 2\n}]}");
  EXPECT_EQ(root["a"].items()[1]["b"].where(), "a.json, line 4: a[1].b");
}

TEST(Json, BadSyntaxNamesTheLine) {
  EXPECT_THAT(refused("{\n\"a\": 1,\n}"),
              AllOf(HasSubstr("a.json, line 3"), HasSubstr("comma too many")));
  EXPECT_THAT(refused("{\"a\": 1,\n\"a\": 2}"), HasSubstr(R"(line 2: the key "a" is given twice)"));
  for (const char* text : {"", "{", "{} {}", "[1e999]", "{'a': 1}", "\"\xE9\""})
    EXPECT_THAT(refused(text), HasSubstr("not valid JSON")) << text;
}

TEST(Json, NestingStopsAtItsLimit) {
  EXPECT_EQ(refused(std::string(64, '[') + std::string(64, ']')), "not refused");
  EXPECT_THAT(refused(std::string(65, '[') + std::string(65, ']')),
              HasSubstr("64 levels of nesting"));
}

}  // namespace
}  // namespace peril::test
