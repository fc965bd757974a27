#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/error.h"
#include "core/limits.h"
#include "io/base64.h"
#include "support/files.h"

namespace peril::test {
namespace {

using testing::HasSubstr;

TEST(Files, AFolderOrAFilePastTheLimitIsRefused) {
  const Scratch folder;
  std::filesystem::resize_file(folder.write("big", ""), limits::kFileBytes + 1);
  EXPECT_THAT(refusal_of([&] { folder.read("big"); }), HasSubstr("256 MB"));
  EXPECT_THAT(refusal_of([&] { read_file(folder.path()); }), HasSubstr("cannot be read"));
}

TEST(Files, AFailedWriteIsTheMachinesFault) {
  const Scratch folder;
  EXPECT_THROW(write_file(folder.path(), "text"), MachineError);
}

TEST(Files, AnEmptyPathHasAKey) { EXPECT_EQ(FileLog::key_of(""), FileLog::key_of(".")); }

TEST(Base64, MatchesKnownValues) {
  EXPECT_EQ(to_base64("f"), "Zg==");
  EXPECT_EQ(to_base64("fooba"), "Zm9vYmE=");
}

RC_GTEST_PROP(Base64, DecodesWhatItEncodes, (const std::string& bytes)) {
  RC_ASSERT(from_base64(to_base64(bytes)) == bytes);
}

}  // namespace
}  // namespace peril::test
