// Draws set-ups with the real Direct3D 9 API: reference SET_UPS_FILE PICTURES_FILE

#include "../set_up.hpp"

#include <d3d9.h>
#include <wrl/client.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <memory>
#include <source_location>
#include <stdexcept>
#include <string>

namespace southpaw::conformance {
namespace {

using Microsoft::WRL::ComPtr;

void check(HRESULT result, std::source_location place = std::source_location::current()) {
    if (FAILED(result)) {
        throw std::runtime_error("the call in line " + std::to_string(place.line()) + " has failed");
    }
}

/// A state's value as Direct3D takes it.
struct Word {
    template <class T>
    Word(T value) : bits(static_cast<DWORD>(value)) {}
    Word(float value) : bits(std::bit_cast<DWORD>(value)) {}
    Word(Color color) {
        const Rgba8 bytes = color;
        bits = D3DCOLOR_ARGB(bytes.a, bytes.r, bytes.g, bytes.b);
    }

    DWORD bits;
};

template <class Name>
using States = std::vector<std::pair<Name, Word>>;

States<D3DRENDERSTATETYPE> render_states(const FixedFunctionState& state) {
    const FixedLighting& lighting = state.lighting;
    DWORD clip_planes = 0;
    for (int i = 0; i < max_clip_planes; ++i) {
        clip_planes |= state.clip_planes[i].enabled ? 1U << i : 0;
    }
    return {{D3DRS_LIGHTING, lighting.enabled.value()},
            {D3DRS_AMBIENT, lighting.ambient},
            {D3DRS_SPECULARENABLE, lighting.specular},
            {D3DRS_LOCALVIEWER, lighting.local_viewer},
            {D3DRS_NORMALIZENORMALS, lighting.normalize_normals},
            {D3DRS_COLORVERTEX, lighting.vertex_colors},
            {D3DRS_DIFFUSEMATERIALSOURCE, lighting.diffuse_source},
            {D3DRS_AMBIENTMATERIALSOURCE, lighting.ambient_source},
            {D3DRS_SPECULARMATERIALSOURCE, lighting.specular_source},
            {D3DRS_EMISSIVEMATERIALSOURCE, lighting.emissive_source},
            {D3DRS_SHADEMODE, state.shade_mode},
            {D3DRS_TEXTUREFACTOR, state.texture_factor},
            {D3DRS_ALPHATESTENABLE, state.alpha_test.enabled},
            {D3DRS_ALPHAFUNC, state.alpha_test.compare},
            {D3DRS_ALPHAREF, state.alpha_test.reference},
            {D3DRS_FOGENABLE, state.fog.enabled},
            {D3DRS_FOGCOLOR, state.fog.color},
            {D3DRS_FOGTABLEMODE, state.fog.pixel_mode},
            {D3DRS_FOGVERTEXMODE, state.fog.vertex_mode},
            {D3DRS_FOGSTART, state.fog.start},
            {D3DRS_FOGEND, state.fog.end},
            {D3DRS_FOGDENSITY, state.fog.density},
            {D3DRS_RANGEFOGENABLE, state.fog.by_range},
            {D3DRS_CLIPPLANEENABLE, clip_planes},
            {D3DRS_POINTSIZE, state.points.size},
            {D3DRS_POINTSIZE_MIN, state.points.min_size},
            {D3DRS_POINTSIZE_MAX, state.points.max_size},
            {D3DRS_POINTSPRITEENABLE, state.points.sprites},
            {D3DRS_POINTSCALEENABLE, state.points.scaled},
            {D3DRS_POINTSCALE_A, state.points.scale.x},
            {D3DRS_POINTSCALE_B, state.points.scale.y},
            {D3DRS_POINTSCALE_C, state.points.scale.z}};
}

States<D3DTEXTURESTAGESTATETYPE> stage_states(const TextureStage& stage, int index) {
    const TextureCoordinates& coordinates = stage.coordinates;
    return {
        {D3DTSS_COLOROP, stage.color.op},
        {D3DTSS_COLORARG0, stage.color.arg0},
        {D3DTSS_COLORARG1, stage.color.arg1},
        {D3DTSS_COLORARG2, stage.color.arg2},
        {D3DTSS_ALPHAOP, stage.alpha.op},
        {D3DTSS_ALPHAARG0, stage.alpha.arg0},
        {D3DTSS_ALPHAARG1, stage.alpha.arg1},
        {D3DTSS_ALPHAARG2, stage.alpha.arg2},
        {D3DTSS_RESULTARG, stage.result},
        {D3DTSS_TEXCOORDINDEX, static_cast<int>(coordinates.source) << 16 | coordinates.set.value_or(index)},
        {D3DTSS_TEXTURETRANSFORMFLAGS, coordinates.count | (coordinates.projected ? D3DTTFF_PROJECTED : 0)},
        {D3DTSS_BUMPENVMAT00, stage.bump.per_du.x},
        {D3DTSS_BUMPENVMAT01, stage.bump.per_du.y},
        {D3DTSS_BUMPENVMAT10, stage.bump.per_dv.x},
        {D3DTSS_BUMPENVMAT11, stage.bump.per_dv.y},
        {D3DTSS_BUMPENVLSCALE, stage.bump.luminance_scale},
        {D3DTSS_BUMPENVLOFFSET, stage.bump.luminance_offset}};
}

/// States that have Southpaw's idea of their initial value are left alone, which puts that idea to the test.
template <class Name, class Set>
void set_changed(const States<Name>& wanted, const States<Name>& initial, Set set) {
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (wanted[i].second.bits != initial[i].second.bits) {
            check(set(wanted[i].first, wanted[i].second.bits));
        }
    }
}

D3DLIGHT9 to_direct3d(const FixedLight& light) {
    return {static_cast<D3DLIGHTTYPE>(light.type),
            std::bit_cast<D3DCOLORVALUE>(light.diffuse),
            std::bit_cast<D3DCOLORVALUE>(light.specular),
            std::bit_cast<D3DCOLORVALUE>(light.ambient),
            std::bit_cast<D3DVECTOR>(light.position),
            std::bit_cast<D3DVECTOR>(light.direction),
            light.range,
            light.falloff,
            light.attenuation.x,
            light.attenuation.y,
            light.attenuation.z,
            light.inner_angle,
            light.outer_angle};
}

std::vector<D3DVERTEXELEMENT9> elements_of(const Declaration& declared) {
    std::vector<D3DVERTEXELEMENT9> elements;
    const auto add = [&](bool present, std::size_t offset, int type, D3DDECLUSAGE usage, int index = 0) {
        if (present) {
            elements.push_back({0, static_cast<WORD>(offset), static_cast<BYTE>(type), D3DDECLMETHOD_DEFAULT,
                                static_cast<BYTE>(usage), static_cast<BYTE>(index)});
        }
    };
    add(!declared.pretransformed, 0, D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_POSITION);
    add(declared.pretransformed, 0, D3DDECLTYPE_FLOAT4, D3DDECLUSAGE_POSITIONT);
    add(declared.normal, offsetof(Vertex, normal), D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_NORMAL);
    for (int i = 0; i < 2; ++i) {
        add(declared.colors[i], offsetof(Vertex, colors) + i * sizeof(D3DCOLOR), D3DDECLTYPE_D3DCOLOR,
            D3DDECLUSAGE_COLOR, i);
    }
    add(declared.point_size, offsetof(Vertex, point_size), D3DDECLTYPE_FLOAT1, D3DDECLUSAGE_PSIZE);
    for (int i = 0; i < max_coordinate_sets; ++i) {
        const int size = declared.coordinate_sizes[i];
        add(size > 0, offsetof(Vertex, coordinates) + i * sizeof(Vec4), D3DDECLTYPE_FLOAT1 + size - 1,
            D3DDECLUSAGE_TEXCOORD, i);
    }
    elements.push_back(D3DDECL_END());
    return elements;
}

void copy_layer(const StageTexture& source, int layer, void* destination, int pitch) {
    constexpr int side = StageTexture::side;
    for (int y = 0; y < side; ++y) {
        std::memcpy(static_cast<char*>(destination) + y * pitch, &source.texels[(layer * side + y) * side],
                    side * sizeof(D3DCOLOR));
    }
}

class Reference {
public:
    Reference() {
        direct3d_.Attach(Direct3DCreate9(D3D_SDK_VERSION));
        check(direct3d_ ? S_OK : E_FAIL);
        HWND window = CreateWindowA("STATIC", "reference", WS_POPUP, 0, 0, picture_side, picture_side,
                                    nullptr, nullptr, nullptr, nullptr);
        D3DPRESENT_PARAMETERS parameters{.BackBufferWidth = picture_side,
                                         .BackBufferHeight = picture_side,
                                         .BackBufferFormat = D3DFMT_A8R8G8B8,
                                         .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                         .Windowed = TRUE,
                                         .EnableAutoDepthStencil = TRUE,
                                         .AutoDepthStencilFormat = D3DFMT_D24S8};
        check(direct3d_->CreateDevice(D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, window,
                                      D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device_));
        check(device_->GetRenderTarget(0, &target_));
        check(device_->CreateOffscreenPlainSurface(picture_side, picture_side, D3DFMT_A8R8G8B8,
                                                   D3DPOOL_SYSTEMMEM, &copy_, nullptr));
        check(device_->CreateStateBlock(D3DSBT_ALL, &initial_));
    }

    Picture draw(const Drawing& set_up) {
        check(initial_->Apply());
        check(device_->Clear(0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER,
                             D3DCOLOR_ARGB(background.a, background.r, background.g, background.b), 1, 0));
        const glm::uvec2 corner(set_up.viewport_corner);
        const D3DVIEWPORT9 viewport{corner.x, corner.y, picture_side - corner.x, picture_side - corner.y,
                                    0,        1};
        check(device_->SetViewport(&viewport));
        set_state(set_up.state);
        for (int i = 0; i < max_texture_stages; ++i) {
            set_stage(i, set_up.state.stages[i]);
            set_texture(i, set_up.textures[i]);
        }
        ComPtr<IDirect3DVertexDeclaration9> declaration;
        check(device_->CreateVertexDeclaration(elements_of(set_up.declaration).data(), &declaration));
        check(device_->SetVertexDeclaration(declaration.Get()));

        const auto count = static_cast<UINT>(set_up.vertices.size());
        check(device_->BeginScene());
        check(set_up.points
                  ? device_->DrawPrimitiveUP(D3DPT_POINTLIST, count, set_up.vertices.data(), sizeof(Vertex))
                  : device_->DrawIndexedPrimitiveUP(D3DPT_TRIANGLELIST, 0, count,
                                                    static_cast<UINT>(indices_.size() / 3), indices_.data(),
                                                    D3DFMT_INDEX16, set_up.vertices.data(), sizeof(Vertex)));
        check(device_->EndScene());
        return read_back();
    }

private:
    void set_transform(int which, const Matrix& matrix) {
        const auto converted = std::bit_cast<D3DMATRIX>(matrix);
        check(device_->SetTransform(static_cast<D3DTRANSFORMSTATETYPE>(which), &converted));
    }

    void set_state(const FixedFunctionState& state) {
        set_changed(render_states(state), render_states(initial_state_),
                    [&](auto name, DWORD value) { return device_->SetRenderState(name, value); });
        set_transform(D3DTS_WORLD, state.world);
        set_transform(D3DTS_VIEW, state.view);
        set_transform(D3DTS_PROJECTION, state.projection);
        const auto material = std::bit_cast<D3DMATERIAL9>(state.material);
        check(device_->SetMaterial(&material));
        for (int i = 0; i < max_lights; ++i) {
            const D3DLIGHT9 light = to_direct3d(state.lights[i]);
            check(device_->SetLight(i, &light));
            check(device_->LightEnable(i, state.lights[i].enabled ? TRUE : FALSE));
        }
        for (int i = 0; i < max_clip_planes; ++i) {
            check(device_->SetClipPlane(
                i, std::bit_cast<std::array<float, 4>>(state.clip_planes[i].plane).data()));
        }
    }

    void set_stage(int index, const TextureStage& stage) {
        set_changed(
            stage_states(stage, index), stage_states(initial_state_.stages[index], index),
            [&](auto name, DWORD value) { return device_->SetTextureStageState(index, name, value); });
        check(device_->SetTextureStageState(index, D3DTSS_CONSTANT, Word(stage.constant).bits));
        set_transform(D3DTS_TEXTURE0 + index, stage.coordinates.transform);
    }

    void set_texture(int stage, const StageTexture& source) {
        constexpr int side = StageTexture::side;
        D3DLOCKED_RECT rect{};
        if (source.shape == TextureShape::cube) {
            ComPtr<IDirect3DCubeTexture9> cube;
            check(device_->CreateCubeTexture(side, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &cube, nullptr));
            for (int face = 0; face < StageTexture::most_layers; ++face) {
                check(cube->LockRect(static_cast<D3DCUBEMAP_FACES>(face), 0, &rect, nullptr, 0));
                copy_layer(source, face, rect.pBits, rect.Pitch);
                check(cube->UnlockRect(static_cast<D3DCUBEMAP_FACES>(face), 0));
            }
            check(device_->SetTexture(stage, cube.Get()));
        } else if (source.shape == TextureShape::volume) {
            ComPtr<IDirect3DVolumeTexture9> volume;
            D3DLOCKED_BOX box{};
            check(device_->CreateVolumeTexture(side, side, side, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED,
                                               &volume, nullptr));
            check(volume->LockBox(0, &box, nullptr, 0));
            for (int slice = 0; slice < side; ++slice) {
                copy_layer(source, slice, static_cast<char*>(box.pBits) + slice * box.SlicePitch,
                           box.RowPitch);
            }
            check(volume->UnlockBox(0));
            check(device_->SetTexture(stage, volume.Get()));
        } else if (source.shape != TextureShape::none) {
            ComPtr<IDirect3DTexture9> flat;
            check(device_->CreateTexture(
                side, side, 1, 0, source.shape == TextureShape::flat ? D3DFMT_A8R8G8B8 : D3DFMT_Q8W8V8U8,
                D3DPOOL_MANAGED, &flat, nullptr));
            check(flat->LockRect(0, &rect, nullptr, 0));
            copy_layer(source, 0, rect.pBits, rect.Pitch);
            check(flat->UnlockRect(0));
            check(device_->SetTexture(stage, flat.Get()));
        }
        for (const D3DSAMPLERSTATETYPE name : {D3DSAMP_MINFILTER, D3DSAMP_MAGFILTER}) {
            check(device_->SetSamplerState(stage, name,
                                           source.filter == Filter::linear ? D3DTEXF_LINEAR : D3DTEXF_POINT));
        }
        for (const D3DSAMPLERSTATETYPE name : {D3DSAMP_ADDRESSU, D3DSAMP_ADDRESSV, D3DSAMP_ADDRESSW}) {
            check(device_->SetSamplerState(stage, name, Word(source.address).bits));
        }
    }

    Picture read_back() {
        D3DLOCKED_RECT rect{};
        check(device_->GetRenderTargetData(target_.Get(), copy_.Get()));
        check(copy_->LockRect(&rect, nullptr, D3DLOCK_READONLY));
        Picture picture;
        for (int i = 0; i < std::ssize(picture); ++i) {
            const BYTE* bgra =
                static_cast<const BYTE*>(rect.pBits) + i / picture_side * rect.Pitch + i % picture_side * 4;
            picture[i] = {bgra[2], bgra[1], bgra[0], bgra[3]};
        }
        check(copy_->UnlockRect());
        return picture;
    }

    const FixedFunctionState initial_state_ = FixedFunctionState::direct3d9();
    const std::vector<std::uint16_t> indices_ = grid_triangles();
    ComPtr<IDirect3D9> direct3d_;
    ComPtr<IDirect3DDevice9> device_;
    ComPtr<IDirect3DSurface9> target_;
    ComPtr<IDirect3DSurface9> copy_;
    ComPtr<IDirect3DStateBlock9> initial_;
};

void draw_all(const char* set_ups_file, const char* pictures_file) {
    std::ifstream set_ups(set_ups_file, std::ios::binary);
    std::ofstream pictures(pictures_file, std::ios::binary);
    pictures.exceptions(std::ios::failbit | std::ios::badbit);
    Reference reference;
    for (Drawing set_up; set_ups.read(reinterpret_cast<char*>(&set_up), sizeof set_up);) {
        const Picture picture = reference.draw(set_up);
        pictures.write(reinterpret_cast<const char*>(picture.data()), sizeof picture);
    }
    pictures.close();
}

} // namespace
} // namespace southpaw::conformance

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("Usage: reference SET_UPS_FILE PICTURES_FILE\n", stderr);
        return 2;
    }
    try {
        southpaw::conformance::draw_all(argv[1], argv[2]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "reference: %s\n", error.what());
        return 1;
    }
}
