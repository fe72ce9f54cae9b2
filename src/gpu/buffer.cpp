#include "core/misuse.hpp"
#include "gpu/device_core.hpp"

#include <algorithm>
#include <cstring>

namespace southpaw {

using gpu::Access;
using gpu::BufferResource;

namespace {

void check_part(std::size_t offset, std::size_t size, std::size_t whole) {
    if (offset > whole || size > whole - offset) {
        misuse("{} bytes from offset {} reach past the end of a buffer of {}", size, offset, whole);
    }
}

std::size_t checked_size(std::size_t size) {
    if (size == 0 || size > gpu::max_buffer_size) {
        misuse("cannot make a buffer of {} bytes; the range is 1 to {}", size, gpu::max_buffer_size);
    }
    return size;
}

BufferSlice make_buffer(Device& device, Bytes content, BufferOptions options, BufferSource source = {}) {
    checked_size(content.size());
    if (options.use == BufferUse::constants && (options.writable || options.format != Format::unknown)) {
        misuse("a buffer for constants can neither be writable nor have a format");
    }
    if (options.immutable && options.writable) {
        misuse("a buffer cannot be both immutable and writable");
    }
    if (options.format != Format::unknown) {
        const FormatSupport& support = device.adapter().support(options.format);
        if (!support.typed_buffer || (options.writable && !support.writable)) {
            misuse("{} cannot make such a buffer of format {}", device.adapter().name,
                   format_info(options.format).name);
        }
        if (content.size() % format_info(options.format).block_bytes != 0) {
            misuse("{} bytes are no whole number of {} elements", content.size(),
                   format_info(options.format).name);
        }
    }
    return Access::whole(std::make_shared<BufferResource>(Access::core(device), std::move(content),
                                                          std::move(options), std::move(source)));
}

} // namespace

BufferResource::BufferResource(std::shared_ptr<DeviceCore> device, Bytes content, BufferOptions options,
                               BufferSource source)
    : Resource(std::move(device)), options_(std::move(options)), size_(content.size()),
      source_(std::move(source)) {
    make(content);
    if (!source_) {
        content_ = std::move(content);
    }
}

BufferResource::BufferResource(std::shared_ptr<DeviceCore> device, std::size_t size, BufferUse use)
    : Resource(std::move(device)), options_{.use = use}, size_(size) {
    restore();
}

void BufferResource::release() {
    device().retire(std::move(object_));
}

void BufferResource::restore() {
    if (source_) {
        make(device().is_lost() ? Bytes() : content_from_source());
    } else if (!content_.empty()) {
        make(content_);
    } else {
        object_ = make_named("transient memory",
                             [&] { return device().driver().make_transient_buffer(size_, options_.use); });
    }
}

void BufferResource::make(std::span<const std::byte> content) {
    Driver& driver = device().between_passes();
    object_ = make_named(label(), [&] {
        std::unique_ptr<BufferObject> made = driver.make_buffer(size_, options_);
        driver.write_buffer(*made, 0, content);
        return made;
    });
}

std::string BufferResource::label() const {
    return options_.name.empty() ? "the buffer" : fmt::format("buffer '{}'", printable(options_.name));
}

Bytes BufferResource::content_from_source() const {
    try {
        Bytes content = source_();
        if (content.size() != size_) {
            throw Error(fmt::format("its source now gives {} bytes, not {}", content.size(), size_));
        }
        return content;
    } catch (const std::exception& error) {
        device().log().warning(fmt::format("{} is left blank: {}", label(), error.what()));
        return Bytes(size_);
    }
}

Bytes& BufferResource::kept_content() {
    if (source_) {
        content_ = content_from_source();
        source_ = {};
    }
    return content_;
}

std::span<const std::byte> BufferResource::supplied() {
    return kept_content().empty() ? std::span<const std::byte>(object_->mapped, size_) : content_;
}

BufferResource& BufferResource::counter() {
    if (!counter_) {
        counter_ = std::make_unique<BufferResource>(device().shared_from_this(), Bytes(sizeof(std::uint32_t)),
                                                    BufferOptions{.writable = true});
    }
    return *counter_;
}

void BufferResource::write(std::size_t offset, std::span<const std::byte> bytes) {
    if (options_.immutable) {
        misuse("the buffer is immutable");
    }
    check_part(offset, bytes.size(), size_);
    if (!bytes.empty()) {
        device().after_draws().write_buffer(object(), offset, bytes);
        std::ranges::copy(bytes, kept_content().begin() + static_cast<std::ptrdiff_t>(offset));
    }
}

Bytes BufferResource::read() {
    Bytes bytes(size_);
    device().read_back(label(), options_.writable, [&] { device().driver().read_buffer(object(), bytes); });
    return bytes;
}

BufferSlice Access::whole(std::shared_ptr<BufferResource> buffer) {
    BufferSlice slice;
    slice.size_ = buffer->size();
    slice.resource_ = std::move(buffer);
    return slice;
}

BufferSlice Access::transient(BufferResource& chunk, std::size_t offset, std::size_t size) {
    BufferSlice slice;
    slice.resource_ = {std::shared_ptr<void>(), &chunk}; // Owns nothing, so copies count nothing.
    slice.offset_ = offset;
    slice.size_ = size;
    slice.frame_token_ = chunk.device().frame_token();
    return slice;
}

bool Access::expired(const BufferSlice& slice, const DeviceCore& device) {
    return slice.frame_token_ != 0 && slice.frame_token_ != device.frame_token();
}

BufferResource& Access::resource(const BufferSlice& slice, const DeviceCore& device) {
    if (expired(slice, device)) {
        misuse("transient memory was used after the end of its frame, or on another device");
    }
    device.check_owns(*slice.resource_, "buffer");
    return *slice.resource_;
}

BufferResource& Access::resource(const Buffer& buffer) {
    if (!buffer) {
        misuse("the Buffer is empty");
    }
    return *buffer.resource_;
}

BufferSlice BufferSlice::slice(std::size_t offset, std::size_t size) const {
    check_part(offset, size, size_);
    BufferSlice part = *this;
    part.offset_ += offset;
    part.size_ = size;
    return part;
}

Buffer::Buffer(Device& device, std::size_t size, BufferOptions options)
    : BufferSlice(make_buffer(device, Bytes(checked_size(size)), std::move(options))) {}

Buffer::Buffer(Device& device, std::span<const std::byte> content, BufferOptions options, BufferSource source)
    : BufferSlice(
          make_buffer(device, {content.begin(), content.end()}, std::move(options), std::move(source))) {}

void Buffer::write(std::size_t offset, std::span<const std::byte> content) const {
    Access::resource(*this).write(offset, content);
}

Bytes Buffer::read() const {
    return Access::resource(*this).read();
}

void Buffer::set_counter(std::uint32_t count) const {
    Access::resource(*this).counter().write(0, std::as_bytes(std::span(&count, 1)));
}

std::uint32_t Buffer::read_counter() const {
    std::uint32_t count = 0;
    std::memcpy(&count, Access::resource(*this).counter().read().data(), sizeof count);
    return count;
}

} // namespace southpaw
