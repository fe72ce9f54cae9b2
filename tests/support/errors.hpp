#pragma once

#include <southpaw/core/error.hpp>

#include <gmock/gmock.h>

#include <string>

namespace southpaw::test {

/// The message of the `Expected` that `action` throws, or a text that no test looks for.
template <class Expected = Error, class Action>
std::string error_from(Action&& action) {
    try {
        action();
    } catch (const Expected& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

} // namespace southpaw::test

/// Expects the statement to throw a `Type` whose message contains `text`.
#define EXPECT_ERROR(Type, text, ...)                                                                        \
    EXPECT_THAT(southpaw::test::error_from<Type>([&] { __VA_ARGS__; }), testing::HasSubstr(text))
