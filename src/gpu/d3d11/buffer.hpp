#pragma once

#include "gpu/d3d11/queue.hpp"

#include <map>

namespace southpaw::gpu::d3d11 {

enum class Lifetime : std::uint8_t { lasting, transient };

/// Shaders see it as bytes, or in its format; never as structures (see with_plain_buffers).
class D3dBuffer final : public BufferObject {
public:
    D3dBuffer(Queue& queue, std::size_t size, const BufferOptions& options, Lifetime lifetime);
    ~D3dBuffer() override;

    static D3dBuffer& of(BufferObject& object) { return static_cast<D3dBuffer&>(object); }

    /// These three are for a command that is being added.
    ID3D11Buffer* use();
    ID3D11ShaderResourceView* read_view(const BufferRange& range, ResourceShape shape);
    ID3D11UnorderedAccessView* write_view(const BufferRange& range, ResourceShape shape);

    void write(std::size_t offset, std::span<const std::byte> bytes);
    void read(std::span<std::byte> bytes);

    void map();
    void unmap();

private:
    struct Elements {
        DXGI_FORMAT format;
        UINT first;
        UINT count;

        auto operator<=>(const Elements&) const = default;
    };

    Elements elements_of(const BufferRange& range, ResourceShape shape) const;
    template <class View>
    ComPtr<View>& entry(std::map<Elements, ComPtr<View>>& views, const Elements& elements);

    Queue& queue_;
    Format format_;
    ComPtr<ID3D11Buffer> handle_;
    Bytes constants_; ///< A lasting buffer of constants can be written only whole.
    D3D11_MAP next_map_ = D3D11_MAP_WRITE_DISCARD;
    D3D11_MAP later_maps_;
    bool is_in_use_ = false; ///< Since it was made, or last mapped.
    std::map<Elements, ComPtr<ID3D11ShaderResourceView>> read_views_;
    std::map<Elements, ComPtr<ID3D11UnorderedAccessView>> write_views_;
};

} // namespace southpaw::gpu::d3d11
