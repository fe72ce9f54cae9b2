#include "conformance/random_set_up.hpp"
#include "support/files.hpp"
#include "support/gpu_test.hpp"
#include "support/process.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/render/fixed_function.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <future>
#include <map>
#include <set>

namespace southpaw::conformance {
namespace {

constexpr int set_up_count = 1000;
constexpr int tolerance = 2;
constexpr int most_wrong_pixels = picture_side * picture_side / 200;

std::vector<Drawing> all_set_ups() {
    std::vector<Drawing> set_ups;
    set_ups.reserve(set_up_count);
    for (int seed = 0; seed < set_up_count; ++seed) {
        set_ups.push_back(random_set_up(seed));
    }
    return set_ups;
}

std::vector<Picture> draw_with_direct3d9(const std::vector<Drawing>& set_ups) {
    const test::TempFolder folder;
    write_file(folder / "set_ups", bytes_of(set_ups));
    const test::Outcome outcome = test::run_program(
        {.arguments = {test::source_folder() / "cmake/windows/with-wine", "wine",
                       test::built_program("direct3d9_reference.exe"), "set_ups", "pictures"},
         .folder = folder.path()});
    if (outcome.status != 0) {
        throw Error("the Direct3D 9 program has failed: " + outcome.out + outcome.err);
    }
    return test::values_in<Picture>(read_file(folder / "pictures"));
}

VertexLayout layout_of(const Declaration& declared) {
    constexpr std::array floats{Format::unknown, Format::r32_float, Format::rg32_float, Format::rgb32_float,
                                Format::rgba32_float};
    std::vector<VertexAttribute> attributes;
    const auto add = [&](bool present, const std::string& name, Format format, std::size_t offset) {
        if (present) {
            attributes.emplace_back(name, format, offset);
        }
    };
    add(!declared.pretransformed, "POSITION", floats[3], 0);
    add(declared.pretransformed, "POSITIONT", floats[4], 0);
    add(declared.normal, "NORMAL", floats[3], offsetof(Vertex, normal));
    add(declared.colors[0], "COLOR0", Format::bgra8, offsetof(Vertex, colors));
    add(declared.colors[1], "COLOR1", Format::bgra8, offsetof(Vertex, colors) + sizeof(std::uint32_t));
    add(declared.point_size, "PSIZE", floats[1], offsetof(Vertex, point_size));
    for (int i = 0; i < max_coordinate_sets; ++i) {
        const int size = declared.coordinate_sizes[i];
        add(size > 0, fmt::format("TEXCOORD{}", i), floats[size],
            offsetof(Vertex, coordinates) + i * sizeof(Vec4));
    }
    return VertexLayout::of<Vertex>(std::move(attributes));
}

Texture texture_of(Device& device, const StageTexture& source) {
    ImageDesc desc{{StageTexture::side, StageTexture::side}, Format::bgra8};
    switch (source.shape) {
    case TextureShape::none: return {};
    case TextureShape::flat: break;
    case TextureShape::signed_flat: desc.format = Format::rgba8_snorm; break;
    case TextureShape::cube:
        desc = {desc.size, desc.format, ImageKind::cube, 1, StageTexture::most_layers};
        break;
    case TextureShape::volume: desc = {desc.size, desc.format, ImageKind::volume, StageTexture::side}; break;
    }
    const auto bytes = bytes_of(source.texels).first(desc.byte_count());
    return {device, Image(desc, Bytes(bytes.begin(), bytes.end()))};
}

std::vector<Picture> draw_with_southpaw(const std::vector<Drawing>& set_ups) {
    Device device(test::strict_device());
    const RenderTarget target(device, {.size = {picture_side, picture_side}});
    const std::vector<std::uint16_t> indices = grid_triangles();
    FixedFunction fixed(device);
    Context context(device, target);
    fixed.attach(context);
    context.set_indices(Buffer(device, bytes_of(indices)), IndexType::uint16);

    std::vector<Picture> pictures;
    for (const Drawing& set_up : set_ups) {
        fixed.state = set_up.state;
        for (int i = 0; i < max_texture_stages; ++i) {
            const StageTexture& source = set_up.textures[i];
            context.set_texture(ShaderStage::pixel, i, texture_of(device, source));
            context.set_sampler(ShaderStage::pixel, i, SamplerState::of(source.filter, source.address));
        }
        const Vec2 corner = set_up.viewport_corner;
        context.clear(Color::rgb(background.r, background.g, background.b, background.a));
        context.set_viewport(Viewport{corner.x, corner.y, picture_side - corner.x, picture_side - corner.y});
        context.set_vertex_layout(layout_of(set_up.declaration));
        context.set_vertices(device.upload(bytes_of(set_up.vertices)));
        context.set_topology(set_up.points ? Topology::points : Topology::triangles);
        if (set_up.points) {
            context.draw({.count = static_cast<int>(set_up.vertices.size())});
        } else {
            context.draw_indexed({.count = static_cast<int>(indices.size())});
        }
        std::ranges::copy(target.texture().read().pixels(), pictures.emplace_back().begin());
    }
    return pictures;
}

int count_wrong_pixels(const Picture& ours, const Picture& theirs) {
    int wrong = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        wrong += test::is_near(ours[i], theirs[i], tolerance) ? 0 : 1;
    }
    return wrong;
}

/// Southpaw's picture on the left, and Direct3D's on the right.
std::string save_pair(int seed, const Picture& ours, const Picture& theirs) {
    const std::string file = test::built_program(fmt::format("../conformance-{}.png", seed));
    save_png(test::paint({2 * picture_side, picture_side},
                         [&](int x, int y) {
                             return (x < picture_side ? ours : theirs)[y * picture_side + x % picture_side];
                         }),
             file);
    return file;
}

/// Agreement on blank pictures would prove nothing.
void expect_variety(const std::vector<Picture>& pictures) {
    std::set<std::vector<std::uint32_t>> distinct;
    int well_covered = 0;
    int colorful = 0;
    for (const Picture& picture : pictures) {
        const std::vector<std::uint32_t> pixels = test::values_in<std::uint32_t>(bytes_of(picture));
        distinct.insert(pixels);
        well_covered += std::ranges::count(picture, background) < std::ssize(picture) * 3 / 4 ? 1 : 0;
        colorful += std::set(pixels.begin(), pixels.end()).size() >= 50 ? 1 : 0;
    }
    fmt::print("{} pictures are distinct, {} are over a quarter covered, and {} have 50 colours or more\n",
               distinct.size(), well_covered, colorful);
    EXPECT_GE(distinct.size(), set_up_count * 85 / 100);
    EXPECT_GE(well_covered, set_up_count * 8 / 10);
    EXPECT_GE(colorful, set_up_count * 7 / 10);
}

TEST(FixedFunction, DrawsWhatDirect3D9Draws) {
    const std::vector<Drawing> set_ups = all_set_ups();
    auto reference = std::async(std::launch::async, draw_with_direct3d9, std::cref(set_ups));
    const std::vector<Picture> ours = draw_with_southpaw(set_ups);
    const std::vector<Picture> theirs = reference.get();
    ASSERT_EQ(theirs.size(), ours.size());

    int worst = 0;
    int total = 0;
    for (int seed = 0; seed < set_up_count; ++seed) {
        const int wrong = count_wrong_pixels(ours[seed], theirs[seed]);
        EXPECT_LE(wrong, most_wrong_pixels) << "see " << save_pair(seed, ours[seed], theirs[seed]);
        worst = std::max(worst, wrong);
        total += wrong;
    }
    fmt::print("{} pixels differ in all, and {} of {} in the worst picture\n", total, worst, ours[0].size());
    expect_variety(theirs);
}

/// How often each value of each choice is made, where it has an effect.
class Census {
public:
    void add(const Drawing& set_up) {
        const FixedFunctionState& state = set_up.state;
        note("pretransformed", set_up.declaration.pretransformed);
        note("shade mode", state.shade_mode);
        if (*state.lighting.enabled && !set_up.declaration.pretransformed) {
            add_lighting(state);
        }
        for (int i = 0; i < max_texture_stages && state.stages[i].color.op != TextureOp::disable; ++i) {
            note("stage", i);
            add_stage(state.stages[i], i, set_up);
        }
        if (state.alpha_test.enabled) {
            note("alpha test", state.alpha_test.compare);
        }
        if (const FixedFog& fog = state.fog; fog.enabled) {
            note("pixel fog", fog.pixel_mode);
            if (fog.pixel_mode == FogMode::none) {
                note(fog.by_range ? "range fog" : "vertex fog", fog.vertex_mode);
            }
        }
        for (int i = 0; i < max_clip_planes; ++i) {
            note("clip plane", state.clip_planes[i].enabled ? i : -1);
        }
        if (set_up.points) {
            note("points",
                 state.points.sprites * 4 + state.points.scaled * 2 + set_up.declaration.point_size);
        }
    }

    /// How many values of a choice are common enough.
    std::map<std::string, int> values() const {
        std::map<std::string, int> found;
        for (const auto& [choice, count] : counts_) {
            found[choice.first] += count >= 5 ? 1 : 0;
        }
        return found;
    }

private:
    template <class T>
    void note(const char* choice, T value) {
        ++counts_[{choice, static_cast<int>(value)}];
    }

    void add_lighting(const FixedFunctionState& state) {
        const FixedLighting& lighting = state.lighting;
        note("lighting switches", lighting.specular * 8 + lighting.local_viewer * 4 +
                                      lighting.normalize_normals * 2 + lighting.vertex_colors);
        note("diffuse source", lighting.diffuse_source);
        note("ambient source", lighting.ambient_source);
        note("specular source", lighting.specular_source);
        note("emissive source", lighting.emissive_source);
        note("all lights", std::ranges::all_of(state.lights, &FixedLight::enabled));
        for (const FixedLight& light : state.lights) {
            if (light.enabled) {
                note("light", light.type);
            }
        }
    }

    void add_stage(const TextureStage& stage, int index, const Drawing& set_up) {
        note("colour operation", stage.color.op);
        note("alpha operation", stage.alpha.op);
        note("result", stage.result);
        for (const TextureArg argument :
             {stage.color.arg1, stage.color.arg2, stage.alpha.arg1, stage.alpha.arg2}) {
            note("argument", argument);
        }
        note("texture", set_up.textures[index].shape);
        if (set_up.textures[index].shape != TextureShape::none) {
            const TextureCoordinates& coordinates = stage.coordinates;
            note("coordinate source", coordinates.source);
            note("coordinate size", set_up.declaration.coordinate_sizes[coordinates.set.value_or(index)]);
            note("transform", coordinates.projected ? -coordinates.count : coordinates.count);
        }
    }

    std::map<std::pair<std::string, int>, int> counts_;
};

TEST(FixedFunction, TheSetUpsHaveEveryOperationAndMode) {
    Census census;
    for (const Drawing& set_up : all_set_ups()) {
        census.add(set_up);
    }
    // All but premodulation and transforms to one coordinate, which Wine lacks.
    const std::map<std::string, int> expected{{"pretransformed", 2},
                                              {"shade mode", 2},
                                              {"lighting switches", 16},
                                              {"diffuse source", 3},
                                              {"ambient source", 3},
                                              {"specular source", 3},
                                              {"emissive source", 3},
                                              {"all lights", 2},
                                              {"light", 3},
                                              {"stage", 8},
                                              {"colour operation", 24},
                                              {"alpha operation", 18},
                                              {"result", 2},
                                              {"argument", 7 * 4},
                                              {"texture", 5},
                                              {"coordinate source", 5},
                                              {"coordinate size", 5},
                                              {"transform", 6},
                                              {"alpha test", 8},
                                              {"pixel fog", 4},
                                              {"vertex fog", 4},
                                              {"range fog", 4},
                                              {"clip plane", 6 + 1},
                                              {"points", 8}};
    EXPECT_THAT(census.values(), testing::ContainerEq(expected));
}

} // namespace
} // namespace southpaw::conformance
