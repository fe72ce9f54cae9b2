#include "conformance/random_set_up.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

namespace southpaw::conformance {

namespace {

/// The grid is about 2 across and lies round the world's origin, this far from the eye.
constexpr float eye_distance = 3;

bool reads_plain_texture(const Combiner& combiner) {
    return (combiner.arg1 == TextureArg::texture && combiner.op != TextureOp::select_arg2) ||
           (combiner.arg2 == TextureArg::texture && combiner.op != TextureOp::select_arg1);
}

class Generator {
public:
    explicit Generator(unsigned seed) : random_(seed) {}

    Drawing run() {
        declared_.pretransformed = chance(0.12F);
        made_.points = chance(0.12F);
        made_.viewport_corner = chance(0.2F) ? Vec2{pick(1, 12), pick(1, 12)} : Vec2(0);
        state_.shade_mode = chance(0.15F) ? ShadeMode::flat : ShadeMode::gouraud;
        choose_matrices();
        choose_vertices();
        choose_lighting();
        choose_points();
        choose_stages();
        choose_fog();
        choose_alpha_test();
        choose_clip_planes();
        return made_;
    }

private:
    // The standard's distributions differ from one library to the next; its engines do not.
    float real(float low, float high) {
        return low + (high - low) * static_cast<float>(random_() >> 8) / (1 << 24);
    }
    bool chance(float probability) { return real(0, 1) < probability; }
    template <class T>
    T pick(T first, T last) {
        return static_cast<T>(static_cast<int>(first) +
                              random_() % (static_cast<int>(last) - static_cast<int>(first) + 1));
    }
    Vec3 vector(float reach) { return {real(-reach, reach), real(-reach, reach), real(-reach, reach)}; }
    /// In whole 255ths, since Direct3D keeps many colours in bytes.
    Color color(int most = 255) { return Color{channel(most), channel(most), channel(most), channel(255)}; }
    float channel(int most) { return static_cast<float>(pick(0, most)) / 255; }

    /// A packed colour with no channel above `most`.
    std::uint32_t bytes_to(int most) {
        return std::bit_cast<std::uint32_t>(Rgba8(color(most).with_alpha(channel(most))));
    }

    void choose_matrices() {
        const Vec3 scale = Vec3(1.1F) + vector(0.25F);
        const Vec3 tilt = vector(0.35F);
        const Vec3 shift = vector(0.15F);
        const Vec3 eye = Vec3(0, 0, -eye_distance) + vector(0.5F);
        state_.world = Matrix::scaling(scale) * Matrix::yaw_pitch_roll(tilt.x, tilt.y, tilt.z * 9) *
                       Matrix::translation(shift);
        state_.view = Matrix::look_at(eye, {0, 0, 0});
        perspective_ = chance(0.75F);
        state_.projection = perspective_ ? Matrix::perspective(real(0.6F, 0.9F), 1, 1, 6)
                                         : Matrix::orthographic(real(2, 2.8F), 2.4F, 1, 6);
    }

    void choose_vertices() {
        declared_.normal = !declared_.pretransformed && chance(0.95F);
        declared_.colors = {chance(0.75F), chance(0.6F)};
        for (int& size : declared_.coordinate_sizes) {
            size = chance(0.5F) ? 2 : pick(0, 4);
        }
        constexpr int side = Drawing::grid_side;
        const std::uint32_t diffuse = bytes_to(0x80);
        const std::uint32_t specular = bytes_to(0xA0) & 0xFF1F1F1F;
        const float phase = real(0, 2 * pi);
        for (int i = 0; i < std::ssize(made_.vertices); ++i) {
            const int row = i / side;
            const Vec2 place = Vec2(i % side, side - 1 - row) * (2.0F / (side - 1)) - 1.0F;
            Vertex& vertex = made_.vertices[i];
            vertex.position =
                Vec4(Vec3(place, 0.1F * std::sin(2 * place.x + place.y + phase)) + vector(0.08F), 1);
            vertex.normal = normalize(Vec3(place * 0.8F, -1) + vector(0.2F));
            vertex.normal *= real(0.65F, 0.85F); // No longer than 1 in camera space.
            vertex.colors = {diffuse + bytes_to(0x7F), specular + bytes_to(0x5F)};
            vertex.point_size = real(5, 16);
            for (int set = 0; set < max_coordinate_sets; ++set) {
                const auto angle = static_cast<float>(set) + phase;
                vertex.coordinates[set] =
                    Vec4(Vec3(place, place.x * place.y), 0) * Matrix::rotation_z(angle) * 0.7F +
                    Vec4(0.5F, 0.5F, 1.5F, 1.3F + 0.3F * place.y);
            }
            if (declared_.pretransformed) {
                const Vec4 clip = vertex.position * state_.world * state_.view * state_.projection;
                vertex.position = Vec4((Vec2(clip.x, -clip.y) / clip.w + 1.0F) * (picture_side / 2.0F),
                                       clip.z / clip.w, 1 / clip.w);
            }
        }
    }

    void choose_lighting() {
        FixedLighting& lighting = state_.lighting;
        lighting.enabled = chance(0.6F);
        lighting.specular = chance(0.45F);
        lighting.local_viewer = chance(0.6F);
        lighting.normalize_normals = chance(0.5F);
        lighting.vertex_colors = chance(0.8F);
        lighting.ambient = color(80);
        for (ColorSource* source : {&lighting.diffuse_source, &lighting.ambient_source,
                                    &lighting.specular_source, &lighting.emissive_source}) {
            *source = chance(0.5F) ? *source : pick(ColorSource::material, ColorSource::color1);
        }
        state_.material = {color(), color(), color(), color(50), real(1, 30)};

        const float share = chance(0.1F) ? 1 : real(0.15F, 0.6F);
        const int brightness = share > 0.5F ? 110 : 255;
        for (FixedLight& light : state_.lights) {
            light = {.enabled = chance(share),
                     .type = pick(LightType::point, LightType::directional),
                     .diffuse = color(brightness),
                     .specular = color(brightness),
                     .ambient = color(brightness / 6),
                     .position = Vec3(0, 0, -1.8F) + vector(1.2F),
                     .range = chance(0.3F) ? real(1.5F, 3) : 100,
                     .attenuation = {real(0.3F, 1), real(0, 0.4F), real(0, 0.2F)},
                     .inner_angle = real(0, 0.8F),
                     .outer_angle = real(0.9F, 2),
                     .falloff = chance(0.4F) ? 1 : real(0.5F, 4)};
            light.direction = vector(0.6F) - light.position;
        }
    }

    void choose_points() {
        if (!made_.points) {
            return;
        }
        declared_.point_size = chance(0.4F);
        state_.points = {.size = real(8, 16),
                         .min_size = real(1, 10),
                         .max_size = real(11, 18),
                         .sprites = chance(0.6F),
                         .scaled = !declared_.pretransformed && chance(0.5F),
                         .scale = {real(500, 2000), real(100, 600), real(50, 300)}};
        const Vec2 middle = Vec2(declared_.pretransformed ? picture_side / 2 : 0);
        for (Vertex& vertex : made_.vertices) {
            while (!is_clear_cut(vertex)) {
                vertex.position += Vec4((middle - Vec2(vertex.position)) * 0.02F + Vec2(vector(0.01F)), 0, 0);
            }
        }
    }

    /// Whether a point's centre is inside the viewport, and no edge is so near a row of pixel centres that
    /// rounding decides the whole row.
    bool is_clear_cut(const Vertex& vertex) const {
        const PointState& points = state_.points;
        const Vec2 corner = made_.viewport_corner;
        const Vec2 extent = Vec2(picture_side) - corner;
        const Vec3 seen = (state_.world * state_.view).transform_point(vertex.position);
        const Vec2 centre =
            declared_.pretransformed
                ? Vec2(vertex.position) - corner
                : (Vec2(state_.projection.project_point(seen)) * Vec2(1, -1) + 1.0F) * extent / 2.0F;
        float size = declared_.point_size ? vertex.point_size : points.size;
        size *= points.scaled
                    ? extent.y / std::sqrt(dot(points.scale, Vec3(1, length(seen), dot(seen, seen))))
                    : 1;
        const float half = std::clamp(size, points.min_size, points.max_size) / 2;
        return std::min({centre.x, centre.y, extent.x - centre.x, extent.y - centre.y}) > half + 1 &&
               std::ranges::none_of(
                   std::array{centre.x - half, centre.x + half, centre.y - half, centre.y + half},
                   [](float edge) { return std::abs(edge - std::round(edge)) < 0.02F; });
    }

    TextureArg argument(bool has_texture) {
        TextureArg chosen = has_texture && chance(0.3F) ? TextureArg::texture
                                                        : pick(TextureArg::diffuse, TextureArg::constant);
        const bool specular_is_undefined = *state_.lighting.enabled && !state_.lighting.specular;
        if ((chosen == TextureArg::texture && !has_texture) ||
            (chosen == TextureArg::specular && specular_is_undefined) ||
            (chosen == TextureArg::temp && !temp_written_ && chance(0.8F))) {
            chosen = TextureArg::diffuse;
        }
        chosen = chance(0.2F) ? chosen | TextureArg::complement : chosen;
        return chance(0.15F) ? chosen | TextureArg::alpha_replicate : chosen;
    }

    Combiner combiner(bool for_alpha, bool has_texture) {
        using enum TextureOp;
        const auto suits = [&](TextureOp op) {
            const bool is_for_color = op >= modulate_alpha_add_color && op <= modulate_inv_color_add_alpha;
            const bool needs_texture = op == blend_texture_alpha || op == blend_texture_alpha_premultiplied;
            return op != premodulate && op != bump_env_map && op != bump_env_map_luminance &&
                   !(for_alpha && is_for_color) && (has_texture || !needs_texture);
        };
        Combiner made{pick(select_arg1, lerp), argument(has_texture), argument(has_texture),
                      argument(has_texture)};
        while (!suits(made.op)) {
            made.op = pick(select_arg1, lerp);
        }
        // So that what came before still shows at the end.
        if (chance(0.8F)) {
            (made.op == select_arg1 || (made.op != select_arg2 && chance(0.5F)) ? made.arg1 : made.arg2) =
                TextureArg::current;
        }
        // Wine fails at these unless an argument reads the same source.
        if ((for_alpha && made.op == blend_factor_alpha) || made.op == blend_texture_alpha ||
            made.op == blend_texture_alpha_premultiplied) {
            (made.arg1 == TextureArg::current ? made.arg2 : made.arg1) =
                made.op == blend_factor_alpha ? TextureArg::factor : TextureArg::texture;
        }
        if (for_alpha && made.op == dot_product3) { // Wine would read the stage's own new colour.
            made.arg1 = has_texture ? TextureArg::texture : TextureArg::constant;
            made.arg2 = chance(0.5F) ? TextureArg::diffuse : TextureArg::factor;
        }
        return made;
    }

    void choose_texture(int stage, TextureShape shape) {
        // The edges of texels must not run along rows of pixels, where rounding would decide whole rows.
        const bool is_upright =
            made_.points || state_.stages[stage].coordinates.source == CoordinateSource::position;
        StageTexture& texture = made_.textures[stage];
        texture.shape = shape;
        // Only Direct3D 9 does not filter across the edges of a cube.
        texture.filter =
            shape == TextureShape::cube || (!is_upright && chance(0.15F)) ? Filter::point : Filter::linear;
        texture.address = pick(AddressMode::wrap, AddressMode::clamp);
        std::ranges::generate(texture.texels, [&, base = bytes_to(0x9F)] { return base + bytes_to(0x5F); });
    }

    void choose_coordinates(TextureCoordinates& coordinates, int stage, TextureShape shape, bool bumped) {
        if (chance(0.4F)) {
            coordinates.set = pick(0, max_coordinate_sets - 1);
        }
        if (declared_.pretransformed || state_.points.sprites) {
            return;
        }
        if (chance(0.35F)) {
            coordinates.source =
                pick(CoordinateSource::normal, state_.lighting.local_viewer ? CoordinateSource::sphere_map
                                                                            : CoordinateSource::position);
        }
        const int size = coordinates.source == CoordinateSource::vertex
                             ? declared_.coordinate_sizes[coordinates.set.value_or(stage)]
                             : 3;
        if (size == 0 || chance(0.5F)) {
            return;
        }
        const bool is_flat = shape != TextureShape::cube && shape != TextureShape::volume;
        coordinates.projected = shape != TextureShape::cube && size >= 3 && !bumped && chance(0.6F);
        coordinates.count = pick((is_flat ? 2 : 3) + (coordinates.projected ? 1 : 0), 4);
        for (int row = 0; row < 4; ++row) {
            coordinates.transform[row] += Vec4{vector(0.4F), real(-0.4F, 0.4F)};
            if (coordinates.projected) { // The divisor stays well away from zero.
                coordinates.transform[row][coordinates.count - 1] =
                    row == 3 ? real(1.2F, 2) : real(-0.1F, 0.1F);
            }
        }
    }

    void choose_stages() {
        state_.texture_factor = color();
        if (chance(0.2F)) { // The initial stages, with or without a texture.
            choose_texture(0, chance(0.5F) ? TextureShape::flat : TextureShape::none);
            return;
        }
        const int count = chance(0.7F) ? pick(1, 3) : pick(4, max_texture_stages);
        bool bumped = false;
        for (int i = 0; i < count; ++i) {
            const bool is_last = i == count - 1;
            const bool bumps = !is_last && !bumped && chance(0.12F);
            TextureShape shape = chance(0.2F)   ? TextureShape::none
                                 : chance(0.7F) ? TextureShape::flat
                                                : pick(TextureShape::cube, TextureShape::volume);
            shape = bumps                             ? TextureShape::signed_flat
                    : bumped || state_.points.sprites ? TextureShape::flat
                                                      : shape;

            TextureStage& stage = state_.stages[i];
            choose_coordinates(stage.coordinates, i, shape, bumped);
            choose_texture(i, shape);
            stage.constant = color();
            if (bumps) {
                stage.color = {pick(TextureOp::bump_env_map, TextureOp::bump_env_map_luminance)};
                stage.alpha = {TextureOp::select_arg2};
                stage.bump = {vector(0.3F), vector(0.3F), real(0.2F, 0.8F), real(0.3F, 0.8F)};
            } else {
                stage.color = combiner(false, shape != TextureShape::none);
                stage.alpha = combiner(true, shape != TextureShape::none);
                stage.result = !is_last && chance(0.25F) ? TextureArg::temp : TextureArg::current;
                temp_written_ |= stage.result == TextureArg::temp;
            }
            bumped = bumps;
        }
        // The reference loses its highlights unless the picture depends on the diffuse colour too.
        if (*state_.lighting.enabled && state_.lighting.specular) {
            state_.stages[count - 1].color = {pick(TextureOp::add, TextureOp::add_signed_2x),
                                              TextureArg::current, TextureArg::diffuse};
        }
        // Wine projects only for a texture argument that has no flags.
        for (TextureStage& stage : state_.stages) {
            stage.coordinates.projected &=
                reads_plain_texture(stage.color) ||
                (reads_plain_texture(stage.alpha) && stage.color.op != TextureOp::dot_product3);
        }
    }

    void choose_fog() {
        FixedFog& fog = state_.fog;
        fog.enabled = !state_.lighting.specular && chance(0.7F);
        fog.color = color();
        fog.vertex_mode = pick(FogMode::none, FogMode::linear);
        fog.pixel_mode = chance(0.45F) && !(declared_.pretransformed && perspective_)
                             ? pick(FogMode::exp, FogMode::linear)
                             : FogMode::none;
        fog.by_range = fog.pixel_mode == FogMode::none && chance(0.4F);
        if (fog.pixel_mode == FogMode::none &&
            (fog.vertex_mode == FogMode::none || declared_.pretransformed)) {
            declared_.colors[1] = true;
        }
        // Vertex fog keeps to where its curve is nearly straight within each triangle.
        const bool per_pixel = fog.pixel_mode != FogMode::none;
        const float middle = per_pixel && !perspective_ ? 0.4F : eye_distance;
        fog.start = middle * (per_pixel ? real(0.5F, 0.95F) : real(0, 0.3F));
        fog.end = middle * (per_pixel ? real(1.2F, 2) : real(1.8F, 3));
        fog.density = real(0.2F, 1) / middle;
    }

    void choose_alpha_test() {
        if (chance(0.25F)) {
            state_.alpha_test = {true, pick(Compare::never, Compare::always), pick<std::uint8_t>(60, 190)};
        }
    }

    void choose_clip_planes() {
        if (declared_.pretransformed || chance(0.8F)) {
            return;
        }
        for (ClipPlane& clip : state_.clip_planes) {
            clip = {chance(0.5F), {normalize(vector(1)), real(0.3F, 0.9F)}};
        }
    }

    std::mt19937 random_;
    Drawing made_;
    FixedFunctionState& state_ = made_.state;
    Declaration& declared_ = made_.declaration;
    bool perspective_ = true;
    bool temp_written_ = false;
};

} // namespace

Drawing random_set_up(unsigned seed) {
    return Generator(seed).run();
}

} // namespace southpaw::conformance
