#include <southpaw/core/names.hpp>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace southpaw {

namespace {

constexpr char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr char upper(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char from : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < b.size(); ++i) {
            const std::size_t replaced = diagonal + (from == b[i] ? 0 : 1);
            diagonal = std::exchange(row[i + 1], std::min({replaced, row[i] + 1, row[i + 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower, lower);
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

std::string upper_case(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), upper);
    return result;
}

std::string suggest_names(std::string_view unknown, std::span<const std::string_view> known) {
    constexpr std::size_t most_suggestions = 3;
    constexpr std::size_t longest_compared = 64; // The comparison is quadratic.
    constexpr std::size_t most_comparisons = std::size_t{1}
                                             << 22; // Of letters. A file may make up the names.
    const std::string wanted = lower_case(unknown.substr(0, longest_compared));

    std::vector<std::pair<std::size_t, std::string_view>> near;
    const std::size_t affordable = most_comparisons / longest_compared / (wanted.size() + 1);
    for (const std::string_view name : known.first(std::min(known.size(), affordable))) {
        const std::string candidate = lower_case(name.substr(0, longest_compared));
        const std::size_t distance = edit_distance(wanted, candidate);
        const bool is_part = wanted.size() >= 3 && candidate.find(wanted) != std::string::npos;
        if (distance <= (wanted.size() + 2) / 3 || is_part) {
            near.emplace_back(distance, name);
        }
    }
    std::ranges::sort(near);
    near.erase(std::ranges::unique(near).begin(), near.end());
    near.resize(std::min(near.size(), most_suggestions));

    std::string text;
    for (std::size_t i = 0; i < near.size(); ++i) {
        text += i == 0 ? "; did you mean '" : i + 1 == near.size() ? "' or '" : "', '";
        text += near[i].second;
    }
    return text.empty() ? text : text + "'?";
}

} // namespace southpaw
