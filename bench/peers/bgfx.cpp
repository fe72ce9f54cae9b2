#include "engine.hpp"

#include <southpaw/core/error.hpp>
#include <southpaw/gpu/buffer.hpp>

#include <bgfx/bgfx.h>
#include <fmt/core.h>

#include <bit>

namespace southpaw::bench {

namespace {

struct BgfxUniform {
    std::string_view name;
    std::uint8_t type;
    std::uint16_t place; ///< A byte of the block, or a binding.
    std::uint16_t registers;
};

const bgfx::Memory* copy_of(std::span<const std::byte> bytes) {
    return bgfx::copy(bytes.data(), static_cast<std::uint32_t>(bytes.size()));
}

/// Wraps SPIR-V as version 11 of bgfx's shader compiler does, so that the benchmark does not need that tool.
bgfx::ShaderHandle make_shader(std::string_view magic, const std::vector<std::uint32_t>& code,
                               const std::vector<BgfxUniform>& uniforms,
                               const std::vector<std::uint16_t>& attributes, std::uint16_t block_size) {
    constexpr std::uint8_t flat_texture = 2;
    Bytes file;
    const auto put_all = [&](const auto& range) {
        file.insert(file.end(), bytes_of(range).begin(), bytes_of(range).end());
    };
    const auto put = [&](auto... values) { (put_all(std::array{values}), ...); };
    put_all(magic);
    put(std::uint8_t{11}, std::uint64_t{0}, static_cast<std::uint16_t>(uniforms.size()));
    for (const auto& [name, type, place, registers] : uniforms) {
        put(static_cast<std::uint8_t>(name.size()));
        put_all(name);
        put(type, std::uint8_t{1}, place, registers, std::uint8_t{0}, flat_texture, std::uint16_t{0});
    }
    put(static_cast<std::uint32_t>(bytes_of(code).size()));
    put_all(code);
    put(std::uint8_t{0}, static_cast<std::uint8_t>(attributes.size()));
    put_all(attributes);
    put(block_size);
    return bgfx::createShader(copy_of(file));
}

bgfx::ProgramHandle make_program() {
    constexpr std::uint16_t position = 0x01;
    constexpr std::uint16_t texcoord = 0x10;
    constexpr std::uint8_t fragment_sampler = 0x30;
    const std::vector<std::uint32_t> vertex_code{
#include "bgfx.vert.inc"
    };
    const std::vector<std::uint32_t> fragment_code{
#include "bgfx.frag.inc"
    };
    return bgfx::createProgram(
        make_shader(
            "VSH", vertex_code,
            {{"u_modelViewProj", bgfx::UniformType::Mat4, 0, 4}, {"u_tint", bgfx::UniformType::Vec4, 64, 1}},
            {position, texcoord}, 80),
        make_shader("FSH", fragment_code, {{"s_picture", fragment_sampler, 2, 0}}, {}, 0), true);
}

bgfx::TextureHandle make_texture(Size size, bgfx::TextureFormat::Enum format, std::uint64_t flags,
                                 const bgfx::Memory* texels = nullptr) {
    return bgfx::createTexture2D(static_cast<std::uint16_t>(size.width),
                                 static_cast<std::uint16_t>(size.height), false, 1, format, flags, texels);
}

/// Shutting down frees every handle.
struct BgfxLibrary {
    explicit BgfxLibrary(std::size_t draws) {
        bgfx::Init init;
        init.type = bgfx::RendererType::Vulkan;
        init.fallback = false;
        init.resolution.width = 0;
        init.resolution.height = 0;
        init.limits.numDrawCalls = static_cast<std::uint32_t>(draws + 1);
        if (!bgfx::init(init)) {
            throw Error("bgfx cannot start");
        }
    }
    ~BgfxLibrary() { bgfx::shutdown(); }
    BgfxLibrary(const BgfxLibrary&) = delete;
    BgfxLibrary& operator=(const BgfxLibrary&) = delete;
};

/// On Vulkan, with its render thread. It sorts the draws by itself.
class BgfxMeshes final : public Engine {
public:
    explicit BgfxMeshes(const MeshScene& input) : input_(input) {
        if (input.objects.size() >= bgfx::getCaps()->limits.maxDrawCalls) {
            throw Error("this build of bgfx takes fewer draws in a frame");
        }
        bgfx::VertexLayout layout;
        layout.begin()
            .add(bgfx::Attrib::Position, 3, bgfx::AttribType::Float)
            .add(bgfx::Attrib::TexCoord0, 2, bgfx::AttribType::Float)
            .end();
        for (const MeshData& mesh : input.meshes) {
            meshes_.emplace_back(bgfx::createVertexBuffer(copy_of(bytes_of(plain_vertices(mesh))), layout),
                                 bgfx::createIndexBuffer(copy_of(bytes_of(short_indices(mesh)))));
        }
        for (const Image& image : input.textures) {
            textures_.push_back(
                make_texture(image.size(), bgfx::TextureFormat::RGBA8, 0, copy_of(image.bytes())));
        }
        const std::array attachments{
            color_, make_texture(picture_size, bgfx::TextureFormat::D24S8, BGFX_TEXTURE_RT_WRITE_ONLY)};
        bgfx::setViewFrameBuffer(0, bgfx::createFrameBuffer(2, attachments.data()));
        bgfx::setViewRect(0, 0, 0, picture_size.width, picture_size.height);
        bgfx::setViewClear(
            0, BGFX_CLEAR_COLOR | BGFX_CLEAR_DEPTH | BGFX_CLEAR_STENCIL,
            std::bit_cast<std::uint32_t>(Rgba8(background.a, background.b, background.g, background.r)));
        const Matrix view_projection = input.view_projection();
        bgfx::setViewTransform(0, nullptr, &view_projection[0].x);
        bgfx::setViewMode(0, input.recipe.transparent ? bgfx::ViewMode::DepthDescending
                                                      : bgfx::ViewMode::Default);
        state_ |= input.recipe.transparent ? BGFX_STATE_BLEND_ALPHA : BGFX_STATE_WRITE_Z;
    }

    std::string adapter() const override {
        return fmt::format("Vulkan device {:04x}:{:04x}, bgfx API {}", bgfx::getCaps()->vendorId,
                           bgfx::getCaps()->deviceId, BGFX_API_VERSION);
    }

    void draw_frame(int frame) override {
        for (const auto& [world, color, kind] : input_.objects.in_frame(frame)) {
            const auto [mesh, texture] = input_.kinds[kind];
            bgfx::setTransform(&world[0].x);
            bgfx::setUniform(tint_, &color.r);
            bgfx::setVertexBuffer(0, meshes_[mesh].first);
            bgfx::setIndexBuffer(meshes_[mesh].second);
            bgfx::setTexture(0, sampler_, textures_[texture]);
            bgfx::setState(state_);
            bgfx::submit(0, program_,
                         input_.recipe.transparent ? std::bit_cast<std::uint32_t>(world[3].z) : kind);
        }
        bgfx::frame();
    }

    /// The render thread makes a frame's calls to Vulkan while the next is gathered.
    void finish_calls() override { bgfx::frame(); }

    void drain() override { read(corner_, {1, 1}); }
    std::optional<Image> picture() override { return read(make_readable(picture_size), picture_size); }

    std::optional<double> gpu_ms(int frame) override {
        // Its timers are some frames late, so all of those frames must be alike.
        for (int repeat = 0; repeat < 6; ++repeat) {
            draw_frame(frame);
        }
        const bgfx::Stats& stats = *bgfx::getStats();
        const double ms = 1000 * static_cast<double>(stats.gpuTimeEnd - stats.gpuTimeBegin) /
                          static_cast<double>(stats.gpuTimerFreq);
        drain();
        return ms;
    }

private:
    static bgfx::TextureHandle make_readable(Size size) {
        return make_texture(size, bgfx::TextureFormat::RGBA8, BGFX_TEXTURE_BLIT_DST | BGFX_TEXTURE_READ_BACK);
    }

    Image read(bgfx::TextureHandle readable, Size size) const {
        Image image({.size = size});
        bgfx::blit(1, readable, 0, 0, color_, 0, 0, static_cast<std::uint16_t>(size.width),
                   static_cast<std::uint16_t>(size.height));
        const std::uint32_t ready = bgfx::readTexture(readable, image.bytes().data());
        while (bgfx::frame() < ready) {
        }
        return image;
    }

    const MeshScene& input_;
    BgfxLibrary library_{input_.objects.size()};
    bgfx::UniformHandle tint_ = bgfx::createUniform("u_tint", bgfx::UniformType::Vec4);
    bgfx::UniformHandle sampler_ = bgfx::createUniform("s_picture", bgfx::UniformType::Sampler);
    bgfx::ProgramHandle program_ = make_program();
    bgfx::TextureHandle color_ = make_texture(picture_size, bgfx::TextureFormat::RGBA8, BGFX_TEXTURE_RT);
    bgfx::TextureHandle corner_ = make_readable({1, 1});
    std::vector<std::pair<bgfx::VertexBufferHandle, bgfx::IndexBufferHandle>> meshes_;
    std::vector<bgfx::TextureHandle> textures_;
    std::uint64_t state_ =
        BGFX_STATE_WRITE_RGB | BGFX_STATE_WRITE_A | BGFX_STATE_DEPTH_TEST_LEQUAL | BGFX_STATE_CULL_CCW;
};

} // namespace

Player bgfx_player() {
    return {.name = "bgfx", .meshes = start<BgfxMeshes>};
}

} // namespace southpaw::bench
