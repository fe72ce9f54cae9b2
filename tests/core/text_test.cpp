#include <southpaw/core/error.hpp>
#include <southpaw/core/log.hpp>
#include <southpaw/core/names.hpp>

#include <gtest/gtest.h>

#include <array>

namespace southpaw::test {
namespace {

TEST(Names, SuggestsOnlyWhatIsNear) {
    constexpr std::array<std::string_view, 4> known{"World", "WorldViewProj", "Time", "Tint"};
    EXPECT_EQ(suggest_names("world", known), "; did you mean 'World' or 'WorldViewProj'?");
    EXPECT_EQ(suggest_names("WorldVeiwProj", known), "; did you mean 'WorldViewProj'?");
    EXPECT_EQ(suggest_names("Shininess", known), "");
}

TEST(Log, TextFromFilesStaysText) {
    testing::internal::CaptureStderr();
    Log().warning("é\x1b[2J\nsouthpaw: forged {}");
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "southpaw: warning: é\\x1b[2J\\x0asouthpaw: forged {}\n");
    EXPECT_STREQ(FileError("a.fnt", 3, "bad \x07").what(), "a.fnt:3: bad \\x07");
}

} // namespace
} // namespace southpaw::test
