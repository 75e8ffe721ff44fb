#include <gmock/gmock.h>

#include <regex>

#include "codegen/native/translate.hpp"
#include "support/loaded.hpp"

// Rules as editors, Windows and web pages leave them.
namespace zermelo::test {
namespace {

std::string translation(const std::string& bytes) {
  const Loaded loaded(bytes);
  return loaded.model.translation().source + loaded.model.program().description;
}

std::string replaced(const std::string& text, const char* pattern, const char* with) {
  return std::regex_replace(text, std::regex(pattern), with);
}

std::string utf16(const std::string& ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : ascii) bytes += big_endian ? std::string{0, letter} : std::string{letter, 0};
  return bytes;
}

TEST(SavedText, ReadsTheSameAsCleanText) {
  const std::string clean = bundled("quixo");
  const std::string variants[] = {
      replaced(clean, "\n", "\r\n"),
      replaced(clean, "\n", "\r"),
      "\uFEFF" + clean,
      clean.substr(0, clean.size() - 1),
      replaced(clean, "\n", "  \t\n \n"),
      replaced(clean, "    ", "\t"),
      replaced(clean, "        ", "\t"),
      replaced(clean, "    ", "\u00A0 \u00A0 "),
      replaced(clean, "\"([^\"]*)\"", "\u201C$1\u201D"),
      replaced(clean, "# ", "# caf\xE9 \u00E9 "),
      utf16(clean, false),
      utf16(clean, true),
  };
  for (const std::string& variant : variants) EXPECT_EQ(translation(variant), translation(clean)) << variant;
}

TEST(SavedText, IndentationThatDependsOnTabWidthIsRefused) {
  const std::string rules = "state n: int\nmove m:\n    if n > 1:\n        n = 1\n\tn = 0\n";
  EXPECT_THAT([&] { translation(rules); }, testing::ThrowsMessage<Error>(testing::HasSubstr("how wide a tab is")));
}

TEST(SavedText, TheCaretCountsCharactersNotBytes) {
  EXPECT_THAT([] { translation("state n: int\nconst c = \"\u00E9\u00E9\" + oops\n"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("test.game:2:18: error: unknown name 'oops'\n"
                                                               "    const c = \"\u00E9\u00E9\" + oops\n"
                                                               "                     ^")));
}

}  // namespace
}  // namespace zermelo::test
