#pragma once

#include "support/errors.hpp"
#include "support/pictures.hpp"

#include <southpaw/gpu/context.hpp>
#include <southpaw/gpu/device.hpp>

#include <cstring>

namespace southpaw::test {

/// Under the validation layers, with synchronisation checks. Any message fails the test.
DeviceDesc strict_device();

/// A device, and a context on a small black target.
class GpuTest : public testing::Test {
protected:
    static constexpr Size size{16, 16};

    GpuTest() { context.clear(Color::black()); }

    /// Compiles the function `main`.
    Shader compile(std::string_view profile, std::string_view source);
    Image picture() const { return target.texture().read(); }

    /// Sets a vertex shader that needs no vertices and gives TEXCOORD0 from the top left, and a pixel shader.
    void use_pixel_shader(std::string_view source);
    /// Draws with that vertex shader over all of the viewport.
    void cover() { context.draw({.count = 3}); }

    Device device{strict_device()};
    RenderTarget target{device, {.size = size}};
    Context context{device, target};
};

template <class T>
std::vector<T> values_in(std::span<const std::byte> bytes) {
    std::vector<T> values(bytes.size() / sizeof(T));
    std::memcpy(values.data(), bytes.data(), values.size() * sizeof(T));
    return values;
}

} // namespace southpaw::test
