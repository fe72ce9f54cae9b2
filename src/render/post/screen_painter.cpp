#include "render/post/screen_painter.hpp"

#include "gpu/pixel_centres.hpp"
#include "render/built_in_effect.hpp"
#include "shaders/post.hpp"

#include <southpaw/render/shapes.hpp>

#include <algorithm>

namespace southpaw::render {

namespace {

constexpr DepthState no_depth{.test = false};

/// It errs towards yes, which only costs a copy.
bool may_show_backdrop(const Effect& effect, const hlsl::Pass& pass) {
    const auto is_shader = [](const hlsl::StateAssignment& set) {
        return set.state <= hlsl::State::pixel_shader;
    };
    const std::string& source = effect.data().source;
    return !std::ranges::all_of(pass.states, is_shader) || source.find("discard") != std::string::npos ||
           source.find("clip") != std::string::npos;
}

/// A pass keeps the vertex shader of the passes before it, unless it sets its own.
bool has_direct3d9_vertex_shader(const Effect& effect, int pass) {
    bool has = false;
    for (const hlsl::Pass& earlier : std::span(effect.technique().passes).first(pass + 1)) {
        for (const hlsl::StateAssignment& set : earlier.states) {
            if (set.state == hlsl::State::vertex_shader && !set.choices.empty()) {
                const int shader = set.choices.front().index;
                has = shader != hlsl::StateAssignment::null && effect.data().shaders[shader].code.direct3d9;
            }
        }
    }
    return has;
}

} // namespace

ScreenPainter::ScreenPainter(Device& device)
    : device_(device.borrow()), quad_(device, shapes::screen()),
      jobs_(built_in_effect(device, shaders::post_fx, "post.fx")), fixed_(device), own_(device),
      users_(device) {
    jobs_.apply(own_);
    fixed_.attach(users_);
    users_.set_shader(own_.shader(ShaderStage::vertex));
    for (int slot = 0; slot < slot_count(SlotClass::sampler); ++slot) {
        users_.set_sampler(ShaderStage::pixel, slot, {});
    }
}

void ScreenPainter::draw(const RenderTarget& target, const Effect& effect, int pass, const Texture& picture,
                         const Texture& backdrop) {
    if (backdrop && may_show_backdrop(effect, effect.technique().passes[pass])) {
        copy(backdrop, target);
    }
    users_.set_target(target);
    users_.set_state({.depth = no_depth, .raster = {.cull = CullMode::none}});
    users_.set_texture(ShaderStage::pixel, 0, picture);
    // For `VertexShader = NULL`: Direct3D 9's pixel centres are half a pixel from those of texels.
    const Vec2 shift = (1 - 2 * gpu::direct3d9_centre_bias) / Vec2(target.size().width, target.size().height);
    fixed_.state.projection = Matrix::translation({-shift.x, shift.y, 0});

    const Mesh& quad = has_direct3d9_vertex_shader(effect, pass) ? direct3d9_quad(target.size()) : quad_;
    for (int number = 0; [[maybe_unused]] const hlsl::Pass& turn : effect.passes(users_)) {
        if (number++ == pass) {
            quad.draw(users_);
            break;
        }
    }
}

/// The device puts Direct3D 9's pixel centres a little further into the picture than they were, which would
/// blur it in each pass. These texture coordinates take back all of that but what settles a tie between two
/// texels.
const Mesh& ScreenPainter::direct3d9_quad(Size size) {
    constexpr std::size_t most_kept = 16;
    const auto known = std::ranges::find(direct3d9_quads_, size, &std::pair<Size, Mesh>::first);
    if (known != direct3d9_quads_.end()) {
        return known->second;
    }
    if (direct3d9_quads_.size() == most_kept) {
        direct3d9_quads_.erase(direct3d9_quads_.begin());
    }
    MeshData quad = shapes::screen();
    for (Vec2& uv : quad.texcoords) {
        uv -= gpu::direct3d9_centre_bias * 7 / 8 / Vec2(size.width, size.height);
    }
    return direct3d9_quads_.emplace_back(size, Mesh(device_, std::move(quad))).second;
}

void ScreenPainter::copy(const Texture& picture, const RenderTarget& target, const BlendState& blend) {
    run(Job::color, picture, target, {.blend = blend, .depth = no_depth});
}

void ScreenPainter::save_depth(const Texture& depth, const RenderTarget& target) {
    run(depth.options().samples > 1 ? Job::sampled_depth_as_color : Job::depth_as_color, depth, target,
        {.depth = no_depth});
}

void ScreenPainter::restore_depth(const Texture& saved, const RenderTarget& target) {
    run(Job::color_as_depth, saved, target, {.blend = BlendState::all({.write_mask = 0})});
}

void ScreenPainter::make_opaque(const RenderTarget& target) {
    run(Job::white, {}, target, {.blend = BlendState::all({.write_mask = 8}), .depth = no_depth});
}

void ScreenPainter::clear(const RenderTarget& target, const Clear& values) {
    own_.set_target(target);
    own_.clear(values);
}

void ScreenPainter::run(Job job, const Texture& source, const RenderTarget& target,
                        const RenderState& state) {
    own_.set_target(target);
    own_.set_state(state);
    own_.set_texture(ShaderStage::pixel, 0, source);
    jobs_.apply(own_, static_cast<int>(job));
    // Not every adapter can filter 32-bit floats, and a picture of the same size needs no filter.
    const bool is_scaled = source && source.size() != target.size();
    own_.set_sampler(ShaderStage::pixel, 0,
                     SamplerState::of(is_scaled ? Filter::linear : Filter::point, AddressMode::clamp));
    quad_.draw(own_);
}

} // namespace southpaw::render
