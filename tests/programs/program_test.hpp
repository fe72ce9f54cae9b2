#pragma once

#include "support/files.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"

#include <southpaw/assets/image_file.hpp>

#include <gmock/gmock.h>

namespace southpaw::test {

inline void expect_silent_success(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

inline void expect_failure(const Outcome& outcome, int status, const std::string& message) {
    EXPECT_EQ(outcome.status, status) << message;
    EXPECT_THAT(outcome.err, testing::HasSubstr(message));
}

/// Runs the built programs in a folder of their own.
class ProgramTest : public testing::Test {
protected:
    Outcome southpaw(std::vector<std::string> arguments,
                     const std::vector<std::string>& environment = {}) const {
        arguments.insert(arguments.begin(), built_program("southpaw"));
        return run_program({arguments, environment, folder.path()});
    }

    /// `southpaw render`, which must succeed and say nothing.
    Image render(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"render", "-o", "out.png"});
        expect_silent_success(southpaw(arguments));
        return load_image(folder / "out.png");
    }

    TempFolder folder;
};

} // namespace southpaw::test
