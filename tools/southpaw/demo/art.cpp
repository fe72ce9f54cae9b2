#include "art.hpp"

#include "chance.hpp"
#include "shaders/bloom.hpp"
#include "shaders/water.hpp"
#include "shaders/wisp.hpp"

#include <algorithm>

namespace southpaw::demo {

namespace {

/// A texture whose texel at (u, v) is `paint({u, v})`.
template <class Paint>
Texture painted(Device& device, int side, Paint paint) {
    Image image({side, side}, Color::white());
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.at(x, y) = paint((Vec2(x, y) + 0.5F) / static_cast<float>(side));
        }
    }
    return {device, with_mips(std::move(image))};
}

/// A sum of waves that tiles.
class Ripples {
public:
    Ripples(std::uint32_t seed, float highest_frequency) {
        Chance chance(seed);
        for (Wave& wave : waves_) {
            const float frequency = chance.between(2, highest_frequency);
            const Vec3 way = heading(chance.angle());
            wave = {round(Vec2(way.x, way.z) * frequency), chance.angle()};
        }
    }

    /// Mostly within ±1.
    Vec2 slope(Vec2 uv) const {
        Vec2 sum(0);
        for (const Wave& wave : waves_) {
            sum += normalize(wave.cycles) * std::cos(2 * pi * dot(wave.cycles, uv) + wave.phase);
        }
        return sum / 6.0F;
    }

private:
    struct Wave {
        Vec2 cycles;
        float phase;
    };
    std::array<Wave, 24> waves_{};
};

Color as_normal(Vec2 slope) {
    return {0.5F + slope.x / 2, 0.5F + slope.y / 2, 1};
}

/// From 0 to 1 over the outer `width` of a face, with the sign of the side.
Vec2 rim(Vec2 uv, float width) {
    return sign(uv - 0.5F) * max(abs(uv - 0.5F) - (0.5F - width), 0.0F) / width;
}

Material stone(Device& device) {
    const Ripples grain(1, 22);
    const auto shade = [&](Vec2 uv) {
        const float grey = 0.92F + 0.05F * grain.slope(uv).x - 0.5F * length(rim(uv, 0.018F));
        return Color{grey, grey, grey};
    };
    return {.texture = painted(device, 128, shade),
            .specular = {0.35F, 0.35F, 0.35F},
            .specular_power = 30,
            .normal_map = painted(device, 128, [&](Vec2 uv) {
                return as_normal(grain.slope(uv) * 0.06F + rim(uv, 0.03F) * 0.6F);
            })};
}

/// Paper in a lattice, lit from within.
Material paper(Device& device) {
    const auto shade = [](Vec2 uv) {
        const Vec2 bar = abs(rim(fract(uv * Vec2(4, 2)), 0.09F));
        return bar.x + bar.y > 0 ? Color::hex(0x301008) : Color::white();
    };
    return {.diffuse = {2.4F, 1.4F, 0.62F},
            .texture = painted(device, 64, shade),
            .lit = false,
            .casts_shadow = false};
}

/// Each triangle gets corners of its own, and so a flat normal.
MeshData faceted(const MeshData& smooth) {
    MeshData mesh;
    for (const std::uint32_t index : smooth.indices) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(smooth.positions[index]);
    }
    return mesh;
}

/// The square of side 1, raised by `height(x, z)`, which runs from 0 to 1.
template <class Height>
MeshData relief(int segments, Height height) {
    MeshData mesh = shapes::plane(Vec2(1), Vec2(1), segments);
    for (Vec3& position : mesh.positions) {
        position.y = height(Vec2(position.x, position.z)) - 0.5F;
    }
    return faceted(mesh);
}

MeshData roof() {
    return relief(12, [](Vec2 place) {
        const Vec2 out = abs(place) * 2.0F;
        return std::pow(1 - std::max(out.x, out.y), 1.7F) + 0.2F * std::pow(out.x * out.y, 2.0F);
    });
}

MeshData peak() {
    const Ripples crags(2, 5);
    return relief(14, [&](Vec2 place) {
        const float inwards = std::max(0.0F, 1 - 2 * length(place));
        return std::pow(inwards, 1.25F) * (1 + 0.35F * crags.slope(place).x) - 0.002F;
    });
}

/// Wider at the top, and brightest at the flame.
MeshData sky_lantern() {
    MeshData mesh = shapes::cylinder(0.4F, 1, 6);
    for (Vec3& position : mesh.positions) {
        const bool is_top = position.y > 0;
        position *= is_top ? Vec3(1) : Vec3(0.68F, 1, 0.68F);
        mesh.colors.emplace_back(is_top ? Color::hex(0x7c3818) : Color::hex(0xffe0a8));
    }
    return mesh;
}

MeshData paw_print() {
    struct Lobe {
        Vec2 center;
        Vec2 radii;
        float lean;
    };
    const MeshData ball = shapes::sphere(1, 28);
    MeshData mesh;
    for (const Lobe& lobe : {Lobe{{0, -0.7F}, {1.55F, 1.65F}, 0},
                             {{-1.15F, -1.6F}, {1.5F, 1.15F}, 0.6F},
                             {{1.15F, -1.6F}, {1.5F, 1.15F}, -0.6F},
                             {{-3.05F, 0.75F}, {0.85F, 1.2F}, 0.5F},
                             {{-1.2F, 2.6F}, {0.92F, 1.35F}, 0.17F},
                             {{1.2F, 2.6F}, {0.92F, 1.35F}, -0.17F},
                             {{3.05F, 0.75F}, {0.85F, 1.2F}, -0.5F}}) {
        const Matrix place = Matrix::scaling({lobe.radii, 0.8F}) * Matrix::rotation_z(lobe.lean) *
                             Matrix::translation({lobe.center, 0});
        const Matrix for_normals = place.inverse().transposed();
        for (const std::uint32_t index : ball.indices) {
            mesh.indices.push_back(index + static_cast<std::uint32_t>(mesh.positions.size()));
        }
        for (const Vec3 position : ball.positions) {
            mesh.positions.push_back(place.transform_point(position));
            mesh.normals.push_back(normalize(for_normals.transform_direction(position)));
        }
    }
    return mesh;
}

std::vector<Model> prop_models(Device& device) {
    const Material lacquer{
        .specular = {0.5F, 0.45F, 0.4F}, .specular_power = 50, .reflection = {0.03F, 0.03F, 0.03F}};
    const Mesh box(device, shapes::box());
    return {Model(box, stone(device)),
            Model(box, lacquer),
            Model(Mesh(device, shapes::cylinder(0.5F, 1, 12)), lacquer),
            Model(Mesh(device, roof()), {.specular = {0.3F, 0.3F, 0.3F}, .two_sided = true}),
            Model(Mesh(device, peak())),
            Model(Mesh(device, faceted(shapes::sphere(0.5F, 6))), {.emissive = {0.5F, 0.36F, 0.42F}}),
            Model(box, paper(device))};
}

Material glowing(Color color) {
    return {.diffuse = color, .lit = false, .two_sided = true, .casts_shadow = false};
}

Effect embedded(Device& device, const char* text, const char* name) {
    return {device, hlsl::compile_effect({text, name})};
}

} // namespace

Art::Art(Device& device)
    : props(prop_models(device)), paw(Mesh(device, paw_print()), {.diffuse = Color::hex(0xffa826),
                                                                  .specular = {1.6F, 1.3F, 0.8F},
                                                                  .specular_power = 40,
                                                                  .emissive = Color::hex(0xd8800c),
                                                                  .reflection = Color::hex(0xc08830),
                                                                  .fogged = false}),
      held_paw(paw.with_materials([](Material& material) { material.casts_shadow = false; })),
      ring(Mesh(device, shapes::torus(1, 0.007F, 64)), glowing({3, 2, 0.9F})),
      lantern(Mesh(device, sky_lantern()), glowing({2.6F, 1.9F, 1.2F})),
      petal(Mesh(device, shapes::plane({0.07F, 0.1F})), glowing(Color::hex(0xffb8cc))),
      spark(Mesh(device, shapes::sphere(0.5F, 4)), glowing({0.9F, 2.6F, 3.2F})),
      crystal(Mesh(device, faceted(shapes::sphere(1, 4)))),
      lake(Mesh(device, shapes::plane(Vec2(1400), Vec2(1), 8))),
      wisp(embedded(device, shaders::wisp_fx, "wisp.fx")),
      water(embedded(device, shaders::water_fx, "water.fx")),
      bloom(embedded(device, shaders::bloom_fx, "bloom.fx")) {
    const Ripples waves(4, 12);
    water.set("Waves", painted(device, 128, [&](Vec2 uv) { return as_normal(waves.slope(uv)); }));
    bloom.set("Threshold", 0.95);
    bloom.set("Intensity", 1.5);
}

} // namespace southpaw::demo
