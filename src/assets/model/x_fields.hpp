#pragma once

#include "assets/model/x_syntax.hpp"

#include <southpaw/core/color.hpp>
#include <southpaw/core/matrix.hpp>

namespace southpaw::assets {

/// Reads an object's numbers in the order of its template.
class Fields {
public:
    Fields(const XObject& object, const std::filesystem::path& file)
        : object_(object), file_(file), rest_(object.numbers) {}

    [[noreturn]] void fail(std::string_view cause) const {
        const std::string text = fmt::format("is damaged: a {} {}", object_.type, cause);
        throw object_.line > 0 ? FileError(file_, object_.line, text) : FileError(file_, text);
    }

    float real() { return static_cast<float>(next()); }
    Vec2 vec2() { return Vec2{real(), real()}; }
    Vec3 vec3() { return Vec3{real(), real(), real()}; }
    Vec4 vec4() { return Vec4{real(), real(), real(), real()}; }
    Matrix matrix() { return Matrix{vec4(), vec4(), vec4(), vec4()}; }
    Color rgb() { return {real(), real(), real()}; }
    Color rgba() { return {real(), real(), real(), real()}; }

    std::uint32_t index(std::uint64_t limit) {
        const double value = next();
        if (is_index(value, limit)) {
            return static_cast<std::uint32_t>(value);
        }
        fail(fmt::format("has {} where a whole number below {} is due", value, limit));
    }
    std::uint32_t dword() { return index(std::uint64_t{1} << 32); }

    /// The length of the list that follows, whose items take at least `item_numbers` each.
    std::size_t count(std::size_t item_numbers = 1) {
        const std::size_t length = dword();
        if (length > rest_.size() / item_numbers) {
            fail(fmt::format("promises {} items and holds fewer", length));
        }
        return length;
    }

    template <class T>
    std::vector<T> list(T (Fields::*read)()) {
        std::vector<T> items(count(sizeof(T) / sizeof(float)));
        std::ranges::generate(items, [&] { return (this->*read)(); });
        return items;
    }

    void expect_end() const {
        if (!rest_.empty()) {
            fail("has more numbers than its counts allow");
        }
    }

    double next() {
        if (rest_.empty()) {
            fail("has too few numbers");
        }
        const double value = rest_.front();
        rest_ = rest_.subspan(1);
        return value;
    }

private:
    const XObject& object_;
    const std::filesystem::path& file_;
    std::span<const double> rest_;
};

} // namespace southpaw::assets
