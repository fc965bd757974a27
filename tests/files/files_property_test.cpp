#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "files/encoding.h"
#include "files/json/json.h"

namespace peril::test {
namespace {

RC_GTEST_PROP(Base64, DecodesWhatItEncodes, (const std::string& bytes)) {
  RC_ASSERT(from_base64(to_base64(bytes)) == bytes);
}

RC_GTEST_PROP(Json, PrintingLosesNothing, (double real, std::int64_t whole)) {
  const auto text = *rc::gen::container<std::string>(rc::gen::inRange<char>(0, 127));
  const Value value = Value::list({real, whole, text});
  for (const std::string& json : {pretty_json(value), one_line_json(value)}) {
    const Value back = parse_json(json, {"printed.json"});
    RC_ASSERT(back.items()[0].number() == real);
    RC_ASSERT(back.items()[1].integer() == whole);
    RC_ASSERT(back.items()[2].text() == text);
  }
}

}  // namespace
}  // namespace peril::test
