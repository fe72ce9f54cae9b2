#include "peers/gl_engine.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

namespace southpaw::bench {

std::string GlEngine::adapter() const {
    return std::string(reinterpret_cast<const char*>(glGetString(GL_RENDERER))) + ", " + version_;
}

void GlEngine::draw_frame(int frame) {
    submit(frame);
    glFlush();
}

void GlEngine::drain() {
    glFinish();
}

std::optional<double> GlEngine::gpu_ms(int frame) {
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_TIME_ELAPSED, query);
    submit(frame);
    glEndQuery(GL_TIME_ELAPSED);
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
    glDeleteQueries(1, &query);
    return static_cast<double>(nanoseconds) / 1e6;
}

Image GlEngine::read_framebuffer(Size size) {
    Image image({.size = size});
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.bytes().data());
    return image;
}

} // namespace southpaw::bench
