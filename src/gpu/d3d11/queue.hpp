#pragma once

#include "gpu/d3d11/command_list.hpp"
#include "gpu/d3d11/native_device.hpp"

namespace southpaw::gpu::d3d11 {

class D3dBuffer;

/// Gathers commands, runs them, and learns when the GPU is done with them. A transient buffer is mapped at
/// all times, except from the submission that reads it until that has finished.
class Queue {
public:
    Queue(const NativeDevice& device, Log log);
    ~Queue();
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;

    const NativeDevice& device() const { return device_; }
    CommandList& commands() { return commands_; }

    /// The commands that are being gathered read this transient buffer, which is still mapped.
    void will_read(D3dBuffer& transient) { readings_.push_back({submitted_ + 1, &transient}); }
    void forget(const D3dBuffer& transient);

    // Every failure of these is a loss.
    Serial submit();
    Serial finished(Serial at_least);
    /// Waits for the query's result.
    void read(ID3D11Query& query, void* result, std::size_t size);
    /// Copies a resource to one that the CPU can read, after all commands so far, and waits for that.
    void land(ID3D11Resource& landing, ID3D11Resource& source);

    template <class Read>
    void read_landed(ID3D11Resource& landing, UINT subresource, Read read) {
        D3D11_MAPPED_SUBRESOURCE memory{};
        check(device_.context->Map(&landing, subresource, D3D11_MAP_READ, 0, &memory), "read back");
        read(static_cast<const std::byte*>(memory.pData), memory.RowPitch, memory.DepthPitch);
        device_.context->Unmap(&landing, subresource);
    }

private:
    struct Submission {
        Serial serial;
        ComPtr<ID3D11Query> end;
    };
    struct Reading {
        Serial serial;
        D3dBuffer* buffer;
    };

    bool poll(ID3D11Query& query, void* result, std::size_t size) const;
    void nap() const;

    const NativeDevice& device_;
    Log log_;
    CommandList commands_;
    std::vector<Submission> running_; ///< The oldest first.
    std::vector<ComPtr<ID3D11Query>> spare_;
    std::vector<Reading> readings_;
    Serial submitted_ = 0;
    Serial finished_ = 0;
    HANDLE alarm_;
    bool hung_ = false;
};

} // namespace southpaw::gpu::d3d11
