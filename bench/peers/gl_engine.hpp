#pragma once

#include "engine.hpp"

namespace southpaw::bench {

/// An engine that draws with OpenGL, and keeps its context current.
class GlEngine : public Engine {
public:
    std::string adapter() const final;
    void draw_frame(int frame) final;
    void drain() final;
    std::optional<double> gpu_ms(int frame) final;

protected:
    explicit GlEngine(std::string version) : version_(std::move(version)) {}

    /// Makes all of a frame's calls to OpenGL.
    virtual void submit(int frame) = 0;

    /// Of the framebuffer that is bound, from its first row.
    static Image read_framebuffer(Size size);

private:
    std::string version_;
};

} // namespace southpaw::bench
