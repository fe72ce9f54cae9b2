#include "gpu/d3d11/transfer.hpp"

#include <algorithm>

namespace southpaw::gpu::d3d11 {

namespace {

template <class Visit>
void for_each_level(const D3dTexture& texture, Visit visit) {
    for (int layer = 0; layer < texture.desc().layers; ++layer) {
        for (int mip = 0; mip < texture.desc().mips; ++mip) {
            visit(texture.subresource(mip, layer), texture.desc().level(mip, layer));
        }
    }
}

void clear_target(NativeContext& context, D3dTexture& texture) {
    const ImageDesc& desc = texture.desc();
    const FormatInfo& format = format_info(desc.format);
    for (int mip = 0; mip < desc.mips; ++mip) {
        if (format.depth) {
            context.ClearDepthStencilView(texture.depth_view(mip, 0, desc.layers),
                                          D3D11_CLEAR_DEPTH | (format.stencil ? D3D11_CLEAR_STENCIL : 0), 1,
                                          0);
        } else {
            context.ClearRenderTargetView(texture.color_view(mip, 0, desc.layers, false),
                                          std::array<float, 4>{}.data());
        }
    }
}

ResourceShape whole_shape(const ImageDesc& desc) {
    using enum ResourceShape;
    switch (desc.kind) {
    case ImageKind::volume: return texture_3d;
    case ImageKind::cube: return desc.layers > 6 ? texture_cube_array : texture_cube;
    default: return desc.layers > 1 ? texture_2d_array : texture_2d;
    }
}

void copy_texture(Queue& queue, const D3dTexture& to, const D3dTexture& from) {
    queue.commands().add(
        [to = to.handle(), from = from.handle()](NativeContext& context) { context.CopyResource(to, from); });
}

} // namespace

void initialise_texture(NativeContext& context, D3dTexture& texture, std::span<const std::byte> texels) {
    if (texels.empty() &&
        (texture.use().bind_flags & (D3D11_BIND_RENDER_TARGET | D3D11_BIND_DEPTH_STENCIL)) != 0) {
        clear_target(context, texture);
        return;
    }
    const Bytes zeros(texels.empty() ? texture.desc().level(0).byte_count : 0);
    for_each_level(texture, [&](UINT subresource, const ImageLevel& level) {
        context.UpdateSubresource(texture.handle(), subresource, nullptr,
                                  texels.empty() ? zeros.data() : &texels[level.offset],
                                  to_uint(level.row_bytes), to_uint(level.byte_count / level.depth));
    });
}

void write_texture(Queue& queue, const D3dTexture& texture, const TextureRegion& region,
                   std::span<const std::byte> texels) {
    const ImageDesc& desc = texture.desc();
    const bool volume = desc.kind == ImageKind::volume;
    const Rect& rect = region.rect;
    const UINT slice = to_uint(volume ? region.layer : 0);
    const D3D11_BOX box{
        to_uint(rect.x), to_uint(rect.y), slice, to_uint(rect.x + rect.width), to_uint(rect.y + rect.height),
        slice + 1};
    const UINT level = texture.subresource(region.mip, volume ? 0 : region.layer);
    const ImageDesc part{
        {rect.width, rect.height}, desc.format, volume ? ImageKind::volume : ImageKind::flat};
    if (const int block = format_info(desc.format).block_side;
        rect.width % block != 0 || rect.height % block != 0) {
        // Windows wants such a box to end with its last block, and Wine with the level. A copy needs no box.
        D3dTexture patch(queue.device(), part, {D3D11_BIND_SHADER_RESOURCE});
        initialise_texture(*queue.device().context.Get(), patch, texels);
        queue.commands().keep(patch.handle());
        queue.commands().add([to = texture.handle(), level, box, from = patch.handle(),
                              top = patch.subresource(0, 0)](NativeContext& context) {
            context.CopySubresourceRegion(to, level, box.left, box.top, box.front, from, top, nullptr);
        });
        return;
    }
    queue.commands().add(texels, [to = texture.handle(), level, box,
                                  shape = part.level(0)](NativeContext& context, const std::byte* source) {
        context.UpdateSubresource(to, level, &box, source, to_uint(shape.row_bytes),
                                  to_uint(shape.byte_count));
    });
}

void read_texture(Queue& queue, const D3dTexture& texture, std::span<std::byte> texels) {
    const D3dTexture landing(queue.device(), texture.desc(), {});
    queue.land(*landing.handle(), *texture.handle());
    for_each_level(landing, [&](UINT subresource, const ImageLevel& level) {
        queue.read_landed(*landing.handle(), subresource,
                          [&](const std::byte* landed, UINT row_pitch, UINT slice_pitch) {
                              const std::size_t rows = level.byte_count / level.depth / level.row_bytes;
                              for (std::size_t row = 0; row < rows * level.depth; ++row) {
                                  std::copy_n(landed + row / rows * slice_pitch + row % rows * row_pitch,
                                              level.row_bytes, &texels[level.offset + row * level.row_bytes]);
                              }
                          });
    });
}

void generate_mips(Queue& queue, D3dTexture& texture) {
    if (!texture.use().generates_mips) {
        // Only a target can, and making every texture one would slow them all.
        D3dTexture target(queue.device(), texture.desc(),
                          use_of(texture.desc(), {.target = true}, queue.device().info));
        queue.commands().keep(target.handle());
        copy_texture(queue, target, texture);
        generate_mips(queue, target);
        copy_texture(queue, texture, target);
        return;
    }
    ID3D11ShaderResourceView* const view =
        texture.read_view(whole_shape(texture.desc()), texture.formats().read);
    queue.commands().keep(view);
    queue.commands().add([view](NativeContext& context) { context.GenerateMips(view); });
}

void resolve(Queue& queue, const D3dTexture& multisampled, const D3dTexture& plain) {
    for_each_level(plain, [&](UINT subresource, const ImageLevel& /*level*/) {
        queue.commands().add([to = plain.handle(), from = multisampled.handle(), subresource,
                              format = plain.formats().read](NativeContext& context) {
            context.ResolveSubresource(to, subresource, from, subresource, format);
        });
    });
}

} // namespace southpaw::gpu::d3d11
