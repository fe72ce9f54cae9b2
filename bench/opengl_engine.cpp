#include "engine.hpp"

#include <southpaw/core/error.hpp>
#include <southpaw/gpu/buffer.hpp>
#include <southpaw/render/shapes.hpp>

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <array>

namespace southpaw::bench {

namespace {

constexpr const char* vertex_shader = R"(#version 450 core
layout(location = 0) uniform mat4 world;
layout(location = 2) uniform mat4 view_projection;
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texcoord;
out vec2 uv;
void main() {
    gl_Position = view_projection * (world * vec4(position, 1));
    uv = texcoord;
})";

constexpr const char* fragment_shader = R"(#version 450 core
layout(location = 1) uniform vec4 color;
layout(binding = 0) uniform sampler2D picture;
in vec2 uv;
out vec4 result;
void main() { result = texture(picture, uv) * color; })";

void require(bool succeeded, const std::string& action) {
    if (!succeeded) {
        throw Error("OpenGL: cannot " + action);
    }
}

/// An OpenGL 4.5 context on the first device, with no window. Its objects go with it.
class HeadlessContext {
public:
    HeadlessContext() {
        const auto query_devices =
            reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
        EGLDeviceEXT device = nullptr;
        EGLint count = 0;
        require(query_devices != nullptr && query_devices(1, &device, &count) == EGL_TRUE && count == 1,
                "find a device");
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        require(eglInitialize(display_, nullptr, nullptr) == EGL_TRUE &&
                    eglBindAPI(EGL_OPENGL_API) == EGL_TRUE,
                "start EGL");
        constexpr std::array version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        require(context_ != EGL_NO_CONTEXT &&
                    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE,
                "make a 4.5 context");
    }
    ~HeadlessContext() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
        eglTerminate(display_);
    }
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    EGLDisplay display_;
    EGLContext context_;
};

void use_target() {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (const auto& [format, attachment] : {std::pair(GL_RGBA8, GL_COLOR_ATTACHMENT0),
                                             std::pair(GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT)}) {
        GLuint storage = 0;
        glCreateRenderbuffers(1, &storage);
        glNamedRenderbufferStorage(storage, format, picture_size.width, picture_size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    }
    glViewport(0, 0, picture_size.width, picture_size.height);
}

void use_program() {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, text] :
         {std::pair(GL_VERTEX_SHADER, vertex_shader), std::pair(GL_FRAGMENT_SHADER, fragment_shader)}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
}

void use_buffer(GLenum target, std::span<const std::byte> content) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, std::ssize(content), content.data(), GL_STATIC_DRAW);
}

void use_mesh(const MeshData& mesh) {
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    use_buffer(GL_ARRAY_BUFFER, bytes_of(mesh.positions));
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    use_buffer(GL_ARRAY_BUFFER, bytes_of(mesh.texcoords));
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(1);
    use_buffer(GL_ELEMENT_ARRAY_BUFFER,
               bytes_of(std::vector<GLushort>(mesh.indices.begin(), mesh.indices.end())));
}

void use_texture(const Image& image) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size().width, image.size().height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.bytes().data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

/// The least that a draw per object can cost: two uniforms and the draw, with all else bound once.
class OpenGlMeshes final : public Engine {
public:
    explicit OpenGlMeshes(const MeshScene& input) : input_(input) {
        use_target();
        use_program();
        use_mesh(cube_);
        use_texture(input.texture);
        const Matrix view_projection = input.camera.view() * input.camera.projection(picture_size.aspect());
        glUniformMatrix4fv(2, 1, GL_FALSE, &view_projection[0].x);

        // Direct3D's conventions, so that the pictures can be compared.
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        glFrontFace(GL_CW);
        glEnable(GL_CULL_FACE);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        const Color clear = Color::rgb(background.r, background.g, background.b);
        glClearColor(clear.r, clear.g, clear.b, clear.a);
        require(glGetError() == GL_NO_ERROR, "set the scene up");
    }

    std::string adapter() const override { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }

    void draw_frame(int frame) override {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        const auto index_count = static_cast<GLsizei>(cube_.indices.size());
        for (const auto& [world, color] : input_.objects.in_frame(frame)) {
            glUniformMatrix4fv(0, 1, GL_FALSE, &world[0].x);
            glUniform4fv(1, 1, &color.r);
            glDrawElements(GL_TRIANGLES, index_count, GL_UNSIGNED_SHORT, nullptr);
        }
        glFlush();
    }

    void drain() override { glFinish(); }

    Image picture() override {
        Image image({.size = picture_size});
        glReadPixels(0, 0, picture_size.width, picture_size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.bytes().data());
        return image;
    }

private:
    const MeshScene& input_;
    HeadlessContext context_;
    MeshData cube_ = shapes::box();
};

} // namespace

std::unique_ptr<Engine> opengl_meshes(const MeshScene& scene) {
    return std::make_unique<OpenGlMeshes>(scene);
}

} // namespace southpaw::bench
