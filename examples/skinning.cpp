// A skinned model made in code, with two clips. From left to right, each copy blends more of the second.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

namespace {

constexpr int bone_count = 8;

/// A chain of bones up the y axis, a quarter apart, within a drawn-out sphere.
sp::ModelData tentacle() {
    sp::ModelData data{.meshes = {sp::shapes::sphere(1)},
                       .materials = {{.specular = {0.4F, 0.4F, 0.4F}, .specular_power = 40}},
                       .skins = {{}},
                       .clips = {{"sway", 2}, {"curl", 2}}};
    for (sp::Vec3& position : data.meshes[0].positions) {
        position = {position.x * (0.2F - position.y / 10), position.y + 1,
                    position.z * (0.2F - position.y / 10)};
        const float along = std::min(position.y * 4, bone_count - 1.0F);
        const auto below = static_cast<std::uint16_t>(std::min(along, bone_count - 2.0F));
        const float share = along - static_cast<float>(below);
        data.meshes[0].bone_weights.push_back(
            {{below, static_cast<std::uint16_t>(below + 1)}, {1 - share, share, 0, 0}});
    }
    data.meshes[0].normals = {}; // They are worked out again.

    const auto nod = [](int node, float from, float to) {
        const auto bent = [](float angle) { return sp::Quaternion::rotation({0, 0, 1}, angle); };
        return sp::Channel{.node = node, .rotation = {{0, 1, 2}, {bent(from), bent(to), bent(from)}}};
    };
    data.nodes.push_back({.parts = {{.skin = 0}}});
    for (int bone = 0; bone < bone_count; ++bone) {
        data.skins[0].bones.push_back({bone, sp::Matrix::translation({0, -static_cast<float>(bone) / 4, 0})});
        if (bone > 0) {
            data.nodes.push_back({.parent = bone - 1, .transform = sp::Matrix::translation({0, 0.25F, 0})});
            data.clips[0].channels.push_back(nod(bone, 0.15F, -0.15F));
            data.clips[1].channels.push_back(nod(bone, -0.08F * static_cast<float>(bone), 0));
        }
    }
    return data;
}

} // namespace

int main() {
    sp::App app({.title = "Skinning", .size = {480, 360}, .samples = 4});
    const sp::Model model(app.device(), tentacle());
    const sp::Model ground(sp::Mesh(app.device(), sp::shapes::plane({200, 200})),
                           {.diffuse = {0.9F, 0.8F, 0.6F}});
    sp::Pose pose(model.skeleton());
    sp::Pose curled(model.skeleton());

    while (auto frame = app.next_frame()) {
        sp::Scene& scene = frame->scene(sp::Camera::look_at({0, 3.8F, -4.8F}, {0, 0.8F, 0}));
        scene.set_lighting({.sun_direction = sp::Vec3(1, -2, 2),
                            .shadows = sp::Shadows{.distance = 12, .cascades = 1, .resolution = 1024}});
        scene.draw(ground);
        curled.sample("curl", frame->time());
        for (const float part : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
            pose.sample("sway", frame->time()).blend(curled, part);
            scene.draw(model, pose, sp::Matrix::translation({3.2F * part - 1.6F, 0, 0}),
                       {0.3F + 0.7F * part, 0.4F, 1 - part / 2});
        }
    }
}
