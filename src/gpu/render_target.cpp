#include "core/misuse.hpp"
#include "gpu/device_core.hpp"

namespace southpaw {

using gpu::Access;

namespace {

/// The first attachment decides the set's device, size and sample count; the others must agree.
void add_attachment(gpu::TargetSet& set, const Attachment& attachment, bool as_depth) {
    const gpu::TextureResource& texture = Access::resource(attachment.texture);
    const ImageDesc& desc = texture.desc();
    if (!texture.options().target) {
        misuse("{} was not made as a target", texture.label());
    }
    if (format_info(desc.format).depth != as_depth) {
        misuse("{} is {}, so it cannot be a {} target", texture.label(), format_info(desc.format).name,
               as_depth ? "depth" : "colour");
    }
    if (attachment.mip < 0 || attachment.mip >= desc.mips || attachment.layer < 0 || attachment.layers < 1 ||
        attachment.layers > desc.layers - attachment.layer) {
        misuse("{} has no mip {} of {} layers from {}", texture.label(), attachment.mip, attachment.layers,
               attachment.layer);
    }
    for (const Attachment& other : set.colors) {
        if (other.texture == attachment.texture) {
            misuse("{} is attached twice", texture.label());
        }
    }

    const Size size = desc.level(attachment.mip).size;
    if (set.device == nullptr) {
        set.device = &texture.device();
        set.size = size;
        set.layers = attachment.layers;
    }
    set.device->check_owns(texture, "attachment");
    if (size != set.size || attachment.layers != set.layers ||
        (set.first().texture && texture.options().samples != set.samples())) {
        misuse("{} differs from the other attachments in size, layers or sample count", texture.label());
    }

    if (as_depth) {
        set.depth = attachment;
        set.formats.depth = desc.format;
    } else {
        set.colors.push_back(attachment);
        set.formats.colors[set.formats.color_count++] = desc.format;
    }
}

RenderTarget make_target(Device& device, const RenderTargetDesc& desc) {
    const int samples = device.adapter().fit_samples(desc.samples, {desc.format, desc.depth_format});
    const auto attachment = [&](Format format, const char* name) {
        const ImageDesc image{.size = desc.size, .format = format, .alpha = AlphaMode::premultiplied};
        return Attachment{Texture(device, image, {.target = true, .samples = samples, .name = name})};
    };
    std::vector<Attachment> colors;
    if (desc.format != Format::unknown) {
        colors.push_back(attachment(desc.format, "colour target"));
    }
    const bool has_depth = desc.depth_format != Format::unknown;
    return RenderTarget(colors, has_depth ? attachment(desc.depth_format, "depth target") : Attachment{});
}

} // namespace

const gpu::TargetSet& Access::set(const RenderTarget& target) {
    if (!target) {
        misuse("there is no render target");
    }
    return *target.set_;
}

RenderTarget::RenderTarget(Device& device, const RenderTargetDesc& desc)
    : RenderTarget(make_target(device, desc)) {}

RenderTarget::RenderTarget(const std::vector<Attachment>& colors, const Attachment& depth) {
    if (colors.size() > max_color_targets || (colors.empty() && !depth.texture)) {
        misuse("a render target needs an attachment, and takes at most {} for colour", max_color_targets);
    }
    gpu::TargetSet set;
    for (const Attachment& color : colors) {
        add_attachment(set, color, false);
    }
    if (depth.texture) {
        add_attachment(set, depth, true);
    }
    set_ = std::make_shared<const gpu::TargetSet>(std::move(set));
}

Size RenderTarget::size() const {
    return Access::set(*this).size;
}

int RenderTarget::samples() const {
    return Access::set(*this).samples();
}

const Texture& RenderTarget::texture(int index) const {
    const std::vector<Attachment>& colors = Access::set(*this).colors;
    if (index < 0 || index >= std::ssize(colors)) {
        misuse("the render target has no colour texture {}", index);
    }
    return colors[index].texture;
}

const Texture& RenderTarget::depth_texture() const {
    return Access::set(*this).depth.texture;
}

bool RenderTarget::is_blank() const {
    const gpu::TextureResource& first = Access::resource(Access::set(*this).first().texture);
    if (first.is_as_made()) {
        first.device().flush_batcher(); // Its first draws may be waiting there.
    }
    return first.is_as_made();
}

} // namespace southpaw
