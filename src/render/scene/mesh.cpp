#include "core/misuse.hpp"
#include "render/fixed_function/shader_cache.hpp"
#include "render/scene/mesh_buffers.hpp"
#include "render/scene/surface_frames.hpp"

#include <algorithm>

namespace southpaw {

namespace render {

namespace {

enum Stream : std::uint8_t { basic, tangents, defaults };

struct Vertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
    Rgba8 color;
};

MeshData completed(MeshData data) {
    const std::size_t count = data.positions.size();
    if (data.indices.empty() || data.indices.size() % 3 != 0) {
        misuse("a mesh needs three indices for each of its triangles, but has {}", data.indices.size());
    }
    if (const std::uint32_t greatest = std::ranges::max(data.indices); greatest >= count) {
        misuse("a mesh has the index {}, but only {} positions", greatest, count);
    }
    for (const std::size_t length : {data.normals.size(), data.texcoords.size(), data.colors.size()}) {
        if (length != 0 && length != count) {
            misuse("a mesh has {} positions, but an attribute with {} values", count, length);
        }
    }
    if (data.normals.empty()) {
        data.normals = smooth_normals(data);
    }
    data.texcoords.resize(count, Vec2(0));
    data.colors.resize(count, Color::white());
    return data;
}

VertexLayout layout_for(const ShaderCode& shader) {
    std::vector<VertexStream> streams{
        MeshBuffers::basic_stream(),
        {sizeof(TangentFrame), {{"TANGENT", &TangentFrame::tangent}, {"BINORMAL", &TangentFrame::binormal}}},
        {}};
    for (const SignatureElement& input : shader.inputs) {
        if (input.index == 0 && input.semantic == "POS") {
            streams[basic].attributes.emplace_back(input.semantic, &Vertex::position);
        } else if (input.index == 0 && (input.semantic == "TEXTURE" || input.semantic == "TEX")) {
            streams[basic].attributes.emplace_back(input.semantic, &Vertex::uv);
        }
        const auto supplies = [&](const VertexStream& stream) {
            return input.index == 0 &&
                   std::ranges::find(stream.attributes, input.semantic, &VertexAttribute::semantic) !=
                       stream.attributes.end();
        };
        if (shader.direct3d9 && !supplies(streams[basic]) && !supplies(streams[tangents])) {
            // One zero, and the missing components make it (0, 0, 0, 1).
            constexpr std::array formats{Format::r32_float, Format::r32_sint, Format::r32_uint};
            streams[defaults].attributes.emplace_back(input.semantic + std::to_string(input.index),
                                                      formats[static_cast<int>(input.kind)], 0);
        }
    }
    return VertexLayout(std::move(streams));
}

} // namespace

MeshBuffers::MeshBuffers(Device& device, MeshData data)
    : device_(device.borrow()), was_given_colors_(!data.colors.empty()), data_(completed(std::move(data))),
      index_type_(data_.positions.size() <= UINT16_MAX ? IndexType::uint16 : IndexType::uint32) {
    std::vector<Vertex> vertices(data_.positions.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        vertices[i] = {data_.positions[i], data_.normals[i], data_.texcoords[i], data_.colors[i]};
        bounds_.add(data_.positions[i]);
    }
    vertices_ = Buffer(device, bytes_of(vertices));
    if (index_type_ == IndexType::uint16) {
        std::vector<std::uint16_t> narrow(data_.indices.size());
        std::ranges::transform(data_.indices, narrow.begin(),
                               [](std::uint32_t index) { return static_cast<std::uint16_t>(index); });
        indices_ = Buffer(device, bytes_of(narrow));
    } else {
        indices_ = Buffer(device, bytes_of(data_.indices));
    }
}

VertexStream MeshBuffers::basic_stream() {
    return {sizeof(Vertex),
            {{"POSITION", &Vertex::position},
             {"NORMAL", &Vertex::normal},
             {"TEXCOORD", &Vertex::uv},
             {"COLOR", &Vertex::color}}};
}

void MeshBuffers::draw_basic(Context& context, int instances) const {
    context.set_topology(Topology::triangles);
    context.set_vertices(vertices_, basic);
    context.set_indices(indices_, index_type_);
    context.draw_indexed({.count = static_cast<int>(data_.indices.size()), .instances = instances});
}

void MeshBuffers::supply_inputs(Context& context) {
    const Shader& shader = context.shader(ShaderStage::vertex);
    if (!shader || fixed::is_fixed_function(shader)) {
        context.set_vertex_layout(basic_layout_); // Fixed function adapts to the layout, when it draws.
        return;
    }
    const ShaderCode& code = shader.code();
    auto known = std::ranges::find_if(layouts_, [&](const KnownLayout& layout) {
        return layout.direct3d9 == code.direct3d9 && layout.inputs == code.inputs;
    });
    if (known == layouts_.end()) {
        const auto is_tangent = [](const SignatureElement& input) {
            return input.semantic == "TANGENT" || input.semantic == "BINORMAL";
        };
        if (!tangents_ && std::ranges::any_of(code.inputs, is_tangent)) {
            tangents_ = Buffer(device_, bytes_of(tangent_frames(data_)));
        }
        VertexLayout layout = layout_for(code);
        if (!defaults_ && !layout.streams()[defaults].attributes.empty()) {
            defaults_ = Buffer(device_, sizeof(Vec4));
        }
        known = layouts_.insert(known, {code.inputs, code.direct3d9, std::move(layout)});
    }
    context.set_vertex_layout(known->layout);
    context.set_vertices(tangents_, tangents);
    context.set_vertices(defaults_, defaults);
}

} // namespace render

Mesh::Mesh(Device& device, MeshData data)
    : buffers_(std::make_shared<render::MeshBuffers>(device, std::move(data))) {}

const MeshData& Mesh::data() const {
    return buffers_->data();
}

const Box& Mesh::bounds() const {
    return buffers_->bounds();
}

void Mesh::draw(Context& context, int instances) const {
    buffers_->supply_inputs(context);
    buffers_->draw_basic(context, instances);
}

} // namespace southpaw
