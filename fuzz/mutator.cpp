// A changed byte seldom leaves text that parses. So text is mostly changed by whole words and statements,
// which takes the fuzzer past the syntax to the code behind it.

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer defines it.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace southpaw::fuzz {

namespace {

bool is_in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

bool is_in_statement(char c) {
    return c != ';' && c != '\n' && c != '{' && c != '}';
}

/// A run of such characters from a random place on. It is empty at the end of the text.
std::string_view some_run(std::string_view text, bool (*belongs)(char), std::minstd_rand& random) {
    const auto inside = std::find_if(text.begin() + random() % text.size(), text.end(), belongs);
    return {std::find_if_not(std::reverse_iterator(inside), text.rend(), belongs).base(),
            std::find_if_not(inside, text.end(), belongs)};
}

std::string mutated(std::string_view text, std::string_view donor, std::minstd_rand& random) {
    constexpr auto numbers = std::to_array<std::string_view>({"0", "1", "2", "3", "4", "5", "-1", "0.5", "32",
                                                              "256", "32767", "65536", "2147483647",
                                                              "-2147483648", "4294967295", "1e38", "1e-45"});
    const std::string_view word = some_run(text, is_in_word, random);
    const std::string_view statement = some_run(text, is_in_statement, random);
    const auto with = [&](std::string_view old, std::string_view fresh) {
        return std::string(text).replace(old.data() - text.data(), old.size(), fresh);
    };
    switch (random() % 6) {
    case 0: return with(statement, "");
    case 1:
        return with(statement.substr(0, 0),
                    std::string(some_run(donor, is_in_statement, random)) + ";\n"[random() % 2]);
    default:
        const bool is_number = word.find_first_of("0123456789") == 0;
        return with(word, is_number && random() % 4 != 0 ? numbers[random() % numbers.size()]
                                                         : some_run(donor, is_in_word, random));
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer declares it.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    static std::string earlier = "a"; // A source of words that this input lacks.
    std::minstd_rand random(seed);
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    if (text.empty() || text.find('\0') != std::string_view::npos || random() % 3 == 0) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    const std::string made = mutated(text, random() % 2 == 0 ? text : earlier, random);
    if (random() % 16 == 0) {
        earlier = text;
    }
    return made.copy(reinterpret_cast<char*>(data), max_size);
}

} // namespace southpaw::fuzz
