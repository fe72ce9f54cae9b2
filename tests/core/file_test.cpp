#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <southpaw/core/encoding.hpp>
#include <southpaw/core/environment.hpp>
#include <southpaw/core/file_set.hpp>
#include <southpaw/core/file_watch.hpp>

namespace southpaw::test {
namespace {

namespace fs = std::filesystem;

std::string text_of(const fs::path& file) {
    return std::string(as_text(read_file(file), file));
}

TEST(File, ReadsWhatWasWrittenUnderAnAccentedName) {
    const TempFolder folder;
    EXPECT_EQ(text_of(folder.write("données/日本語.txt", "one\r\ntwo")), "one\r\ntwo");
    EXPECT_EQ(text_of(folder.write("empty.txt", "")), "");
}

TEST(File, ErrorsNameTheFileAndTheCause) {
    const TempFolder folder;
    EXPECT_ERROR(FileError, "gone.png: cannot be read: No such file", read_file(folder / "gone.png"));
    EXPECT_ERROR(FileError, "cannot be read: Is a directory", read_file(folder.path()));
    EXPECT_ERROR(FileError, "is 5 bytes long; the limit is 4", read_file(folder.write("a", "12345"), 4));
    EXPECT_ERROR(FileError, "out.png: cannot be written", write_file(folder / "no/out.png", {}));
}

TEST(File, TextLosesItsByteOrderMarkAndUtf16IsRefusedByName) {
    const TempFolder folder;
    EXPECT_EQ(text_of(folder.write("a", "\xEF\xBB\xBFinfo")), "info");
    EXPECT_ERROR(FileError, "UTF-16", text_of(folder.write("b", {"\xFF\xFEi\0n\0", 6})));
}

TEST(File, Utf16BecomesUtf8UnlessItIsDamaged) {
    using namespace std::string_view_literals;
    const TempFolder folder;
    const auto read = [&](std::string_view content) {
        return std::string(as_text(read_as_utf8(folder.write("a", content)), "a"));
    };
    EXPECT_EQ(read("\xFF\xFE\xE9\0\x3D\xD8\x3E\xDC"sv), "é🐾");
    EXPECT_EQ(read("\xFE\xFF\0\xE9\xD8\x3D\xDC\x3E"sv), "é🐾");
    EXPECT_EQ(read("\xFF"), "\xFF");
    EXPECT_ERROR(FileError, "a: is cut short", read("\xFF\xFE\xE9"));
    EXPECT_ERROR(FileError, "a: has half a character", read("\xFF\xFE\x3D\xD8"));
}

TEST(File, NoFileOfASetIsReplacedUnlessAllCanBeWritten) {
    const TempFolder folder;
    const Bytes content(3, std::byte{'x'});
    std::vector<OutputFile> files{{folder.write("first", "older"), content}, {folder / "no/second", content}};
    EXPECT_ERROR(FileError, "second: cannot be written", write_files(files));
    EXPECT_EQ(text_of(folder / "first"), "older");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);

    files[1].name = folder / "second";
    write_files(files);
    EXPECT_EQ(text_of(folder / "first") + text_of(folder / "second"), "xxxxxx");
}

TEST(File, AFailedWriteLeavesNothingBehind) {
    const TempFolder folder;
    folder.write("out/kept.txt", "kept");
    EXPECT_THROW(write_file(folder / "out", Bytes(3)), FileError);
    EXPECT_EQ(text_of(folder / "out/kept.txt"), "kept");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(File, ADeviceIsWrittenToAndNotReplaced) {
#ifdef _WIN32
    const fs::path sink = "NUL";
#else
    const fs::path sink = "/dev/null";
#endif
    EXPECT_NO_THROW(write_file(sink, Bytes(3)));
    std::error_code error;
    EXPECT_NE(fs::file_size(sink, error), 3);
}

TEST(File, ANameThatIsNotUtf8IsReportedLikeAnyOther) {
    EXPECT_ERROR(FileError, "cannot be read", read_file(to_path("caf\xE9.png")));
}

TEST(Environment, ValuesAreUtf8AndAnEmptyOneIsNotSet) {
    const std::string value = "é日本語" + std::string(300, 'x');
    test::set_environment_variable("SOUTHPAW_TEST_VALUE", value);
    EXPECT_EQ(environment_variable("SOUTHPAW_TEST_VALUE"), value);
    test::set_environment_variable("SOUTHPAW_TEST_VALUE", "");
    EXPECT_EQ(environment_variable("SOUTHPAW_TEST_VALUE"), std::nullopt);
}

#ifndef _WIN32 // There, making a link takes a privilege, and permissions are not these bits.
TEST(File, ReplacingAFileKeepsItsLinksAndPermissions) {
    const TempFolder folder;
    const fs::path real = folder.write("real.txt", "old");
    const fs::perms private_to_owner = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(real, private_to_owner);
    fs::create_symlink(real, folder / "link.txt");

    folder.write("link.txt", "new");
    EXPECT_EQ(text_of(real), "new");
    EXPECT_EQ(fs::status(real).permissions(), private_to_owner);
}
#endif

TEST(FindFile, FollowsWindowsRules) {
    const TempFolder folder;
    const fs::path skin = folder.write("Art/Big Cat/Skin.BMP", "x");
    EXPECT_TRUE(fs::equivalent(find_file(folder.path(), R"(.\art\big cat\skin.bmp)").value(), skin));
    EXPECT_TRUE(fs::equivalent(*find_file(folder / "Art", R"(..\ART\\Big Cat/skin.bmp)"), skin));
    EXPECT_EQ(find_file("elsewhere", to_utf8(skin)), skin);
    EXPECT_EQ(find_file(folder.path(), "art/skin.bmp"), std::nullopt);
    EXPECT_EQ(find_file(folder.path(), "art"), std::nullopt);
    EXPECT_EQ(find_file(folder.path(), ""), std::nullopt);
}

TEST(FindFile, KnowsTheCaseOfAnyLetterAndTheWesternCodePage) {
    const TempFolder folder;
    folder.write("Кожа/cœur brisé.png", "found");
    EXPECT_EQ(text_of(find_file(folder.path(), "КОЖА\\CŒUR BRISÉ.PNG").value()), "found");
    EXPECT_EQ(text_of(find_file(folder / "Кожа", "c\x9Cur bris\xC9.png").value()), "found");
    EXPECT_EQ(find_file(folder / "Кожа", "cœur brise.png"), std::nullopt);
}

TEST(FindFile, PrefersAnExactMatch) {
    const TempFolder folder;
    folder.write("A.fx", "upper");
    folder.write("a.fx", "lower");
    EXPECT_EQ(text_of(*find_file(folder.path(), "a.fx")), "lower");
}

TEST(File, ATraceNotesWhatWasReadOrMissedAsItWasThen) {
    const TempFolder folder;
    const fs::path first = folder.write("first.txt", "1");
    const fs::path second = folder.write("second.txt", "2");
    const FileTrace outer;
    read_file(first);
    {
        const FileTrace inner;
        read_file(second);
        find_file(folder.path(), "sub\\missing.txt");
        EXPECT_THAT(inner.files(),
                    testing::ElementsAre(testing::Key(second), testing::Key(folder / "sub/missing.txt")));
    }
    folder.write("first.txt", "longer");
    read_file(first);
    EXPECT_EQ(outer.files().size(), 3U);
    EXPECT_NE(outer.files().at(first), FileStamp::of(first));
    EXPECT_EQ(outer.files().at(second), FileStamp::of(second));
}

TEST(File, AWatchWaitsUntilAChangeHasSettled) {
    const TempFolder folder;
    const FileTrace trace;
    read_file(folder.write("a.txt", "1"));
    find_file(folder.path(), "b.txt");
    FileWatch watch(trace.files());
    EXPECT_FALSE(watch.poll() || watch.poll() || watch.has_changed());

    folder.write("b.txt", "");
    EXPECT_TRUE(watch.has_changed());
    EXPECT_FALSE(watch.poll());
    folder.write("b.txt", "the rest");
    EXPECT_FALSE(watch.poll());
    EXPECT_TRUE(watch.poll());
}

} // namespace
} // namespace southpaw::test
