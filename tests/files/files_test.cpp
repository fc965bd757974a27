#include <gmock/gmock.h>

#include "core/error.h"
#include "core/limits.h"
#include "files/encoding.h"
#include "files/shareable.h"
#include "files/spelling.h"
#include "report/canvas.h"
#include "store/save.h"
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

TEST(Files, AnEmptyPathHasAKey) { EXPECT_EQ(FileCache::key_of(""), FileCache::key_of(".")); }

TEST(Files, Utf16IsReadAsUtf8) {
  const Scratch folder;
  folder.write("wide", std::string("\xFF\xFE{\0\xE9\0", 6));
  EXPECT_EQ(folder.read("wide"), "{\u00E9");
}

TEST(Files, Utf16MayBeSplitAnywhereButNotCutShort) {
  const std::string text = "a\u00E9\U0001F409z";
  EXPECT_EQ(to_utf16(text, "\xFE\xFF"), std::string("\xFE\xFF\0a\0\xE9\xD8\x3D\xDC\x09\0z", 12));
  for (const char* mark : {"\xFF\xFE", "\xFE\xFF"}) {
    const std::string whole = to_utf16(text, mark);
    for (std::size_t split = 2; split <= whole.size(); ++split) {
      std::string bytes = whole.substr(0, split);
      const std::string first = consume_utf16(bytes, /*is_last=*/false);
      bytes += whole.substr(split);
      EXPECT_EQ(first + consume_utf16(bytes, /*is_last=*/true), text) << split;
    }
    for (std::string damaged : {whole.substr(0, 5), whole.substr(0, 8), mark + whole.substr(8)})
      EXPECT_THAT(refusal_of([&] { consume_utf16(damaged, true); }), HasSubstr("damaged"));
  }
}

TEST(Files, APathFromWindowsIsFoundInAnyCaseUnlessItExistsAsWritten) {
  const Scratch folder;
  const Path level = folder.write("Maps/Crypt.txt", "");
  EXPECT_EQ(as_on_disk(folder.path(path_from_text(R"(maps\CRYPT.txt)"))), level);
  EXPECT_EQ(as_on_disk(folder.path("maps/tower.txt")), folder.path("maps/tower.txt"));
  const Path other = folder.write("Maps/crypt.txt", "");
  EXPECT_EQ(as_on_disk(other), other);
}

TEST(Signature, HoldsUntilAnyByteChanges) {
  for (const std::string& plain :
       {Canvas(2, 2).png(), std::string("<p>a</p>\n"), std::string("{\"a\": 1}\n"),
        std::string("{\n  \"a\": 1\n}\n")}) {
    const std::string bytes = with_signature(plain);
    EXPECT_FALSE(has_valid_signature(plain));
    EXPECT_TRUE(has_valid_signature(bytes));
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      std::string changed = bytes;
      ++changed[at];
      EXPECT_FALSE(has_valid_signature(changed)) << at;
    }
  }
}

TEST(Shareable, APathThroughTheRootIsNotPortable) {
  EXPECT_EQ(portable_path("/games/a/levels/x", "/games/a/runs"), Path("../levels/x"));
  EXPECT_EQ(portable_path("/games/a/levels/x", "/elsewhere/runs"), std::nullopt);
  EXPECT_EQ(portable_path("/games/a/levels/x", "/"), std::nullopt);
}

TEST(Base64, MatchesKnownValues) {
  EXPECT_EQ(to_base64("f"), "Zg==");
  EXPECT_EQ(to_base64("fooba"), "Zm9vYmE=");
}

}  // namespace
}  // namespace peril::test
