#pragma once

#include <southpaw/assets/model_file.hpp>
#include <southpaw/render/mesh.hpp>

namespace southpaw {

/// How the standard material shades a mesh.
struct Material {
    Color diffuse = Color::white(); ///< Multiplies the texture, the vertex colours and the tint of the draw.
    Texture texture;
    Color specular = Color::black();
    float specular_power = 16;
    Color emissive = Color::black();
    bool lit = true; ///< If not, the surface has its diffuse colour whatever the light.
    bool two_sided = false;
    /// With `opaque`, the alpha of the texture and of the vertices is ignored. A diffuse colour or a tint
    /// with alpha below 1 blends in any case.
    Transparency transparency = Transparency::opaque;
    float alpha_cutoff = 0.5F;
    SamplerState sampler = SamplerState::of(Filter::linear, AddressMode::wrap);
};

namespace render {
struct ModelParts;
}

/// Meshes with their materials and places. Copies share them, and draws of one model are folded together.
class Model {
public:
    explicit Model(const Mesh& mesh, const Material& material = {});
    Model(Device& device, ModelData data);

    /// Reads a .x, OBJ or glTF file. Throws FileError; warnings go to the device's log.
    static Model load(Device& device, const std::filesystem::path& file);

    const Box& bounds() const;

private:
    friend class Scene;

    std::shared_ptr<const render::ModelParts> parts_;
};

} // namespace southpaw
