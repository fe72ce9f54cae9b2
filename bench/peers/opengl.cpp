#include "peers/gl_engine.hpp"

#include <southpaw/core/error.hpp>
#include <southpaw/gpu/buffer.hpp>

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <algorithm>
#include <array>

namespace southpaw::bench {

namespace {

constexpr const char* mesh_vertex_shader = R"(#version 450 core
layout(location = 0) uniform mat4 world;
layout(location = 2) uniform mat4 view_projection;
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texcoord;
out vec2 uv;
void main() {
    gl_Position = view_projection * (world * vec4(position, 1));
    uv = texcoord;
})";

constexpr const char* mesh_fragment_shader = R"(#version 450 core
layout(location = 1) uniform vec4 color;
layout(binding = 0) uniform sampler2D picture;
in vec2 uv;
out vec4 result;
void main() { result = texture(picture, uv) * color; })";

constexpr const char* alpha_test_fragment_shader = R"(#version 450 core
layout(location = 1) uniform vec4 color;
layout(binding = 0) uniform sampler2D picture;
in vec2 uv;
out vec4 result;
void main() {
    result = texture(picture, uv) * color;
    if (result.a <= 0) discard;
})";

constexpr const char* stream_vertex_shader = R"(#version 450 core
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 color;
out vec4 tint;
void main() {
    gl_Position = position;
    tint = color;
})";

constexpr const char* stream_fragment_shader = R"(#version 450 core
in vec4 tint;
out vec4 result;
void main() { result = tint; })";

void require_gl(bool succeeded, const std::string& action) {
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
        require_gl(query_devices != nullptr && query_devices(1, &device, &count) == EGL_TRUE && count == 1,
                   "find a device");
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        require_gl(eglInitialize(display_, nullptr, nullptr) == EGL_TRUE &&
                       eglBindAPI(EGL_OPENGL_API) == EGL_TRUE,
                   "start EGL");
        constexpr std::array version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        require_gl(context_ != EGL_NO_CONTEXT &&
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

void use_target(Size size, bool with_depth) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (const auto& [format, attachment] : {std::pair(GL_RGBA8, GL_COLOR_ATTACHMENT0),
                                             std::pair(GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT)}) {
        if (attachment != GL_COLOR_ATTACHMENT0 && !with_depth) {
            break;
        }
        GLuint storage = 0;
        glCreateRenderbuffers(1, &storage);
        glNamedRenderbufferStorage(storage, format, size.width, size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    }
    glViewport(0, 0, size.width, size.height);
}

GLuint use_program(const char* vertex_shader, const char* fragment_shader) {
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
    return program;
}

void use_buffer(GLenum target, std::span<const std::byte> content) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, std::ssize(content), content.data(), GL_STATIC_DRAW);
}

GLuint use_new_vertex_array() {
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    return vertex_array;
}

GLuint use_mesh(const MeshData& mesh) {
    const GLuint vertex_array = use_new_vertex_array();
    use_buffer(GL_ARRAY_BUFFER, bytes_of(mesh.positions));
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    use_buffer(GL_ARRAY_BUFFER, bytes_of(mesh.texcoords));
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    use_buffer(GL_ELEMENT_ARRAY_BUFFER, bytes_of(short_indices(mesh)));
    return vertex_array;
}

GLuint use_texture(const Image& image) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size().width, image.size().height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.bytes().data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return texture;
}

class PlainGl : public GlEngine {
public:
    std::optional<Image> picture() override { return read_framebuffer(size_); }

protected:
    PlainGl(Size size, bool with_depth) : GlEngine("OpenGL 4.5"), size_(size) {
        use_target(size, with_depth);
        // Direct3D's conventions, so that the pictures can be compared.
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        glFrontFace(GL_CW);
        glEnable(GL_CULL_FACE);
        glClearColor(background_color.r, background_color.g, background_color.b, background_color.a);
    }

private:
    HeadlessContext context_;
    Size size_;
};

/// The least that a draw per object can cost: two uniforms and the draw, and a binding only if it changes.
class OpenGlMeshes final : public PlainGl {
public:
    explicit OpenGlMeshes(const MeshScene& input) : PlainGl(picture_size, true), input_(input) {
        std::ranges::transform(input.meshes, std::back_inserter(meshes_), use_mesh);
        std::ranges::transform(input.textures, std::back_inserter(textures_), use_texture);
        const Matrix view_projection = input.view_projection();
        for (const char* fragment_shader : {alpha_test_fragment_shader, mesh_fragment_shader}) {
            programs_.push_back(use_program(mesh_vertex_shader, fragment_shader));
            glUniformMatrix4fv(2, 1, GL_FALSE, &view_projection[0].x);
        }
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        if (input.recipe.transparent) {
            glEnable(GL_BLEND);
            glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        }
        require_gl(glGetError() == GL_NO_ERROR, "set the scene up");
    }

private:
    void submit(int frame) override {
        glDepthMask(GL_TRUE);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        glDepthMask(input_.recipe.transparent ? GL_FALSE : GL_TRUE);
        MeshScene::Kind bound{-1, -1};
        GLsizei index_count = 0;
        const bool switches_alpha_test = input_.recipe.route == MeshRoute::fixed_function;
        std::size_t drawn = 0;
        input_.draw_in_order(frame, [&](const MeshScene::Object& object) {
            const MeshScene::Kind kind = input_.kinds[object.kind];
            if (kind.mesh != bound.mesh) {
                glBindVertexArray(meshes_[kind.mesh]);
                index_count = static_cast<GLsizei>(input_.meshes[kind.mesh].indices.size());
            }
            if (kind.texture != bound.texture) {
                glBindTexture(GL_TEXTURE_2D, textures_[kind.texture]);
            }
            bound = kind;
            if (switches_alpha_test) {
                glUseProgram(programs_[drawn++ % 2]);
            }
            glUniformMatrix4fv(0, 1, GL_FALSE, &object.world[0].x);
            glUniform4fv(1, 1, &object.color.r);
            glDrawElements(GL_TRIANGLES, index_count, GL_UNSIGNED_SHORT, nullptr);
        });
    }

    const MeshScene& input_;
    std::vector<GLuint> programs_; ///< With the alpha test, and without.
    std::vector<GLuint> meshes_;
    std::vector<GLuint> textures_;
};

/// The buffer is orphaned once a frame, and each batch fills a part that no draw has yet read.
class OpenGlStream final : public PlainGl {
public:
    explicit OpenGlStream(const StreamScene& input) : PlainGl(picture_size, false), input_(input) {
        use_program(stream_vertex_shader, stream_fragment_shader);
        use_new_vertex_array();
        glGenBuffers(1, &buffer_);
        glBindBuffer(GL_ARRAY_BUFFER, buffer_);
        glBindVertexBuffer(0, buffer_, 0, sizeof(VertexColor));
        glVertexAttribFormat(0, 3, GL_FLOAT, GL_FALSE, 0);
        glVertexAttribFormat(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vec3));
        glVertexAttribBinding(1, 0);
    }

private:
    void submit(int frame) override {
        glClear(GL_COLOR_BUFFER_BIT);
        const std::span<const StreamScene::Batch> batches = input_.batches.in_frame(frame);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(batches.size_bytes()), nullptr, GL_STREAM_DRAW);
        GLint first = 0;
        for (const StreamScene::Batch& batch : batches) {
            const auto count = static_cast<GLsizei>(batch.size());
            glBufferSubData(GL_ARRAY_BUFFER, first * GLintptr{sizeof(VertexColor)}, sizeof(batch),
                            batch.data());
            glDrawArrays(GL_TRIANGLES, first, count);
            first += count;
        }
    }

    const StreamScene& input_;
    GLuint buffer_ = 0;
};

class OpenGlTransfer final : public PlainGl {
public:
    explicit OpenGlTransfer(const TransferScene& input) : PlainGl(input.image.size(), false), input_(input) {
        if (input.direction == Transfer::upload) {
            glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, use_texture(Image(input.image.desc())),
                                 0);
        }
    }

private:
    void submit(int /*frame*/) override {
        const Size size = input_.image.size();
        if (input_.direction == Transfer::upload) {
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                            input_.image.bytes().data());
        } else {
            glClear(GL_COLOR_BUFFER_BIT);
            read_framebuffer(size);
        }
    }

    const TransferScene& input_;
};

} // namespace

Player opengl_player() {
    return {.name = "opengl",
            .meshes = start<OpenGlMeshes>,
            .stream = start<OpenGlStream>,
            .transfer = start<OpenGlTransfer>};
}

} // namespace southpaw::bench
