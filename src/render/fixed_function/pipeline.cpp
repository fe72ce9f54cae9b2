#include "render/fixed_function/pipeline.hpp"

#include "core/misuse.hpp"

#include <algorithm>
#include <cstring>

namespace southpaw::render::fixed {

namespace {

constexpr std::array graphics_stages{ShaderStage::vertex, ShaderStage::geometry, ShaderStage::pixel};

template <class T>
bool update(T& held, const T& value) {
    const bool differs = !(held == value);
    if (differs) {
        held = value;
    }
    return differs;
}

/// Several times as fast as comparing members. Padding that differs costs only some needless work.
template <class T>
bool update_bytes(T& held, const T& value) {
    const auto to = std::as_writable_bytes(std::span(&held, 1));
    const auto from = std::as_bytes(std::span(&value, 1));
    const bool differs = std::memcmp(to.data(), from.data(), sizeof(T)) != 0;
    if (differs) {
        std::memcpy(to.data(), from.data(), sizeof(T));
    }
    return differs;
}

TextureKinds texture_kinds(const Context& context, int count) {
    TextureKinds kinds{};
    for (int i = 0; i < count; ++i) {
        if (const Texture* texture = context.texture(ShaderStage::pixel, i)) {
            kinds[i] = static_cast<TextureKind>(static_cast<int>(texture->desc().kind) + 1);
        }
    }
    return kinds;
}

const Shader& with_clipping(ShaderVariants* variants, const Shader& vertex) {
    if (variants == nullptr || !variants->has(vertex)) {
        misuse("{} is in no effect's pass, so clip planes cannot apply to it", vertex.code().name);
    }
    return variants->with_clipping(vertex);
}

Shader with_finish(ShaderVariants* variants, const Shader& pixel, FinishKey finish) {
    if (variants != nullptr && variants->has(pixel)) {
        return variants->with_finish(pixel, finish);
    }
    for (const auto& [wanted, step] : {std::pair(finish.alpha_compare != Compare::always, "the alpha test"),
                                       {finish.fog != FogSource::none, "fog"},
                                       {finish.flat, "flat shading"}}) {
        if (wanted) {
            misuse("{} is in no effect's pass, so {} cannot apply to it", pixel.code().name, step);
        }
    }
    return pixel;
}

StageSet coordinates_read(const ShaderCode& pixel) {
    int set = 0;
    for (const SignatureElement& input : pixel.inputs) {
        set |= input.index < max_texture_stages && input.semantic == "TEXCOORD" ? 1 << input.index : 0;
    }
    return static_cast<StageSet>(set);
}

} // namespace

void Pipeline::prepare(Context& context, const FixedFunctionState& state, ShaderVariants* variants,
                       ConstantsLifetime lifetime) {
    notice_changes(context, state, variants);
    if (stale_) {
        choose_shaders(variants);
        uploads_ = {};
        stale_ = false;
    }
    if (update(frame_, device_.frame_number())) {
        uploads_ = {};
    }
    for (const ShaderStage stage : graphics_stages) {
        const Shader& shader = shaders_[static_cast<int>(stage)];
        if (shader != context.shader(stage)) {
            shader ? context.set_shader(shader) : context.remove_shader(stage);
        }
        bind_constants(context, stage, lifetime);
    }
}

void Pipeline::notice_changes(const Context& context, const FixedFunctionState& state,
                              const ShaderVariants* variants) {
    bool object_changed = update_bytes(seen_.state.world, state.world);
    object_changed |= update_bytes(seen_.state.material, state.material);
    object_changed |= update_bytes(seen_.state.unlit_tint, state.unlit_tint);
    if (object_changed) {
        uploads_[object] = {};
    }

    stale_ |= update_bytes(seen_.state, state);
    notice_shader(seen_.vertex, context, ShaderStage::vertex, variants);
    notice_shader(seen_.geometry, context, ShaderStage::geometry, variants);
    notice_shader(seen_.pixel, context, ShaderStage::pixel, variants);
    if (!seen_.vertex && update(seen_.layout, context.vertex_layout())) {
        format_ = VertexFormat(seen_.layout);
        stale_ = true;
    }
    stale_ |= update_bytes(seen_.textures, texture_kinds(context, seen_.pixel ? 0 : count_stages(state)));
    stale_ |= update(seen_.viewport, context.viewport());

    const RasterState& raster = context.state().raster;
    const bool points = context.topology() == Topology::points;
    stale_ |= update(seen_.points, points);
    stale_ |= update(seen_.fills_with_points, !points && raster.fill == FillMode::point);
    stale_ |= update(seen_.clockwise,
                     !points || (raster.cull == CullMode::front) == raster.front_counter_clockwise);
}

void Pipeline::notice_shader(Shader& own, const Context& context, ShaderStage stage,
                             const ShaderVariants* variants) {
    const Shader& found = context.shader(stage);
    if (found == own || (!stale_ && found && found == shaders_[static_cast<int>(stage)])) {
        return;
    }
    const Shader none;
    stale_ |= update(own, is_fixed_function(found) ? none
                          : variants != nullptr    ? variants->original_of(found)
                                                   : found);
}

void Pipeline::choose_shaders(ShaderVariants* variants) {
    const FixedFunctionState& state = seen_.state;
    auto& [vertex, geometry, pixel] = shaders_;

    const bool vertices_bring_fog =
        !seen_.vertex || (state.fog.enabled && has_semantic(seen_.vertex.code().outputs, "FOG"));
    FinishKey finish = finish_key(state, vertices_bring_fog);
    StageSet coordinates = 0;
    if (seen_.pixel) {
        finish.projects = std::ranges::any_of(
            state.stages, [](const TextureStage& stage) { return stage.coordinates.projected; });
        pixel = finish == FinishKey() ? seen_.pixel : with_finish(variants, seen_.pixel, finish);
        coordinates = seen_.vertex ? 0 : coordinates_read(pixel.code());
    } else {
        const PixelKey key = pixel_key(state, seen_.textures, finish, seen_.points && state.points.sprites);
        pixel = cache_.pixel(key);
        coordinates = key.textured_stages();
    }

    bool clipped = has_clip_planes(state);
    if (seen_.vertex) {
        vertex = clipped ? with_clipping(variants, seen_.vertex) : seen_.vertex;
    } else {
        vertex_key_ = vertex_key(state, format_, coordinates, seen_.points);
        vertex = cache_.vertex(vertex_key_);
        clipped = vertex_key_.clipped;
    }

    geometry = seen_.geometry;
    if (!geometry) {
        choose_point_shader(clipped);
    }
    fill_shared_constants(clipped);
}

void Pipeline::choose_point_shader(bool clipped) {
    auto& [vertex, geometry, pixel] = shaders_;
    const PointState& points = seen_.state.points;
    const bool is_one_pixel =
        std::min(std::max(points.size, points.min_size), points.max_size) == 1 && !points.sprites;
    if (seen_.fills_with_points && (!is_one_pixel || points.scaled)) {
        misuse("fixed function: point sizes and sprites are not supported with the point fill mode; draw a "
               "list of points");
    }
    if (seen_.points && (!is_one_pixel || has_semantic(vertex.code().outputs, "PSIZE"))) {
        geometry = cache_.points({vertex.code(), pixel.code(), points.sprites, clipped});
    }
}

void Pipeline::fill_shared_constants(bool clipped) {
    const FixedFunctionState& state = seen_.state;
    common_.fill(state);
    if (seen_.points) {
        common_.fill_points(state.points, seen_.viewport, seen_.clockwise);
    }
    if (clipped) {
        common_.fill_clip_planes(state, !seen_.vertex);
    }
    if (!seen_.vertex) {
        scene_.fill(state, vertex_key_, seen_.viewport);
    }

    reads_ = {};
    bytes_read_ = {};
    const std::array own{&seen_.vertex, &seen_.geometry, &seen_.pixel};
    for (std::size_t stage = 0; stage < shaders_.size(); ++stage) {
        if (shaders_[stage] == *own[stage]) {
            continue;
        }
        // An adapted shader may have buffers of its own in the other two slots.
        const int first_slot = *own[stage] ? CommonConstants::slot : ObjectConstants::slot;
        for (const ShaderSlot& slot : shaders_[stage].code().slots) {
            if (slot.slot_class == SlotClass::constants && slot.slot >= first_slot) {
                const int buffer = slot.slot - ObjectConstants::slot;
                reads_[stage][buffer] = true;
                bytes_read_[buffer] = std::max<std::size_t>(bytes_read_[buffer], slot.size);
            }
        }
    }
}

void Pipeline::bind_constants(Context& context, ShaderStage stage, ConstantsLifetime lifetime) {
    for (const Buffer buffer : {object, scene, common}) {
        if (!reads_[static_cast<int>(stage)][buffer]) {
            continue;
        }
        if (lifetime == ConstantsLifetime::lasting) {
            context.set_constant_bytes(stage, ObjectConstants::slot + buffer, content(buffer));
        } else {
            context.set_constant_buffer(stage, ObjectConstants::slot + buffer, uploaded(buffer));
        }
    }
}

std::span<const std::byte> Pipeline::content(Buffer buffer) {
    if (buffer == object) {
        object_.fill(seen_.state, vertex_key_);
    }
    const std::array<const void*, buffer_count> contents{&object_, &scene_, &common_};
    return {static_cast<const std::byte*>(contents[buffer]), bytes_read_[buffer]};
}

const BufferSlice& Pipeline::uploaded(Buffer buffer) {
    if (!uploads_[buffer]) {
        uploads_[buffer] = device_.upload(content(buffer), BufferUse::constants);
    }
    return uploads_[buffer];
}

void Pipeline::vacate(Context& context) {
    for (const ShaderStage stage : graphics_stages) {
        if (is_fixed_function(context.shader(stage))) {
            context.remove_shader(stage);
        }
    }
}

} // namespace southpaw::render::fixed
