#pragma once

#include "gpu/seam.hpp"
#include "gpu/spirv_words.hpp"

// What the public handles point to. Each resource holds all that it needs to make its objects again.
namespace southpaw::gpu {

/// An entry in its device's table.
class Resource {
public:
    explicit Resource(std::shared_ptr<DeviceCore> device);
    virtual ~Resource();
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;

    DeviceCore& device() const { return *device_; }

    /// Hands its objects to the device, which destroys them when the GPU is done.
    virtual void release() = 0;
    virtual void restore() = 0;

protected:
    /// Throws if there is none, because the device has gone or could not make it again.
    template <class T>
    T& existing(const std::unique_ptr<T>& object) const {
        if (!object) [[unlikely]] {
            refuse_missing_object();
        }
        return *object;
    }

    /// Names the resource in a failure of the driver's, which is most often a lack of memory.
    template <class Make>
    static auto make_named(const std::string& label, Make make) {
        try {
            return make();
        } catch (const DeviceError& error) {
            throw DeviceError("cannot make " + label + ": " + error.what());
        }
    }

private:
    [[noreturn]] void refuse_missing_object() const;

    std::shared_ptr<DeviceCore> device_;
};

class BufferResource final : public Resource {
public:
    BufferResource(std::shared_ptr<DeviceCore> device, Bytes content, BufferOptions options,
                   BufferSource source = {});
    /// A chunk of transient memory.
    BufferResource(std::shared_ptr<DeviceCore> device, std::size_t size, BufferUse use);
    ~BufferResource() override { release(); }

    void release() override;
    void restore() override;

    const BufferOptions& options() const { return options_; }
    std::size_t size() const { return size_; }
    /// "buffer 'name'", for messages.
    std::string label() const;
    BufferObject& object() const { return existing(object_); }
    /// What the program has put in it.
    std::span<const std::byte> supplied();
    /// Made on first use.
    BufferResource& counter();

    void write(std::size_t offset, std::span<const std::byte> bytes);
    Bytes read();

private:
    void make(std::span<const std::byte> content);
    Bytes content_from_source() const;
    /// From now on it keeps a copy, and has no source.
    Bytes& kept_content();

    BufferOptions options_;
    std::size_t size_;
    Bytes content_; ///< As the program left it; empty if there is a source, and for transient memory.
    BufferSource source_;
    std::unique_ptr<BufferObject> object_;
    std::unique_ptr<BufferResource> counter_;
};

class TextureResource final : public Resource {
public:
    TextureResource(std::shared_ptr<DeviceCore> device, const ImageDesc& desc, TextureOptions options,
                    std::optional<Image> content, ImageSource source = {});
    ~TextureResource() override { release(); }

    void release() override;
    void restore() override;

    const ImageDesc& desc() const { return desc_; }
    const TextureOptions& options() const { return options_; }
    /// "texture 'name'", for messages.
    std::string label() const;

    TextureObject& object() const { return existing(object_); }
    /// The object with one sample per texel, brought up to date.
    TextureObject& resolved();

    void write(const TextureRegion& region, std::span<const std::byte> texels, std::size_t pitch);
    void generate_mips();
    Image read();
    void swap_content(TextureResource& other);
    bool is_as_made() const { return revision == made_revision_; }

    std::uint64_t revision = 0;
    std::any companion;

private:
    void make(const std::optional<Image>& content);
    Image content_from_source() const;

    ImageDesc desc_;
    TextureOptions options_;
    std::optional<Image> content_; ///< As the program left it, if it put anything there.
    ImageSource source_;           ///< Stands in for `content_` until the program writes.
    std::uint64_t made_revision_ = 0;
    bool mips_are_generated_ = false;
    std::unique_ptr<TextureObject> object_;
    std::unique_ptr<TextureObject> resolved_;
    std::uint64_t resolved_revision_ = 0;
};

/// The driver sees a shader only as a part of a pipeline, so its objects are in the pipeline cache.
class ShaderResource final : public Resource {
public:
    ShaderResource(std::shared_ptr<DeviceCore> device, ShaderCode compiled)
        : Resource(std::move(device)), code(std::move(compiled)) {}
    ~ShaderResource() override { release(); }

    void release() override;
    void restore() override {}

    /// Found on first use.
    const std::vector<Sampling>& samplings() const;

    const ShaderCode code;

private:
    mutable std::optional<std::vector<Sampling>> samplings_;
};

struct TargetSet {
    std::vector<Attachment> colors;
    Attachment depth;
    Size size;
    int layers = 1;
    TargetFormats formats; ///< But for the sample count.
    const DeviceCore* device = nullptr;

    const Attachment& first() const { return colors.empty() ? depth : colors.front(); }
    /// It is asked each time, since another adapter may not have the count that the textures were made with.
    int samples() const { return first().texture.options().samples; }
};

/// The front end's way into the public handles.
struct Access {
    /// These throw UsageError for a handle that holds nothing.
    static const std::shared_ptr<DeviceCore>& core(Device& device);
    static const DeviceCore& view(const Device& device);
    static TextureResource& resource(const Texture& texture);
    static BufferResource& resource(const Buffer& buffer);
    static const TargetSet& set(const RenderTarget& target);

    static const ShaderResource* resource(const Shader& shader) { return shader.resource_.get(); }

    static BufferSlice whole(std::shared_ptr<BufferResource> buffer);
    static BufferSlice transient(BufferResource& chunk, std::size_t offset, std::size_t size);

    /// Whether the slice is transient memory of a frame that has ended.
    static bool expired(const BufferSlice& slice, const DeviceCore& device);
    /// Throws UsageError unless the slice is good on this device now.
    static BufferResource& resource(const BufferSlice& slice, const DeviceCore& device);
    static std::size_t offset(const BufferSlice& slice) { return slice.offset_; }
};

} // namespace southpaw::gpu
