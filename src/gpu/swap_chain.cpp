#include "core/misuse.hpp"
#include "gpu/device_core.hpp"

namespace southpaw {

namespace {

SwapChainDesc checked_swap_chain(const SwapChainDesc& desc) {
    if (desc.back_buffers < 1 || desc.back_buffers > 7) {
        misuse("a swap chain cannot have {} back buffers; it may have 1 to 7", desc.back_buffers);
    }
    return desc;
}

} // namespace

class gpu::SwapChainResource final : public Resource {
public:
    SwapChainResource(std::shared_ptr<DeviceCore> device, const NativeWindow& window,
                      const SwapChainDesc& desc)
        : Resource(std::move(device)), window_(window), desc_(checked_swap_chain(desc)) {
        restore();
    }

    // The window may go next, so this cannot wait for a later frame. Presenting has submitted all its work.
    void release() override { object_.reset(); }
    void restore() override { object_ = device().driver().make_swap_chain(window_, desc_); }

    const SwapChainDesc& desc() const { return desc_; }

    void set_desc(const SwapChainDesc& desc) {
        if (desc != desc_) {
            desc_ = checked_swap_chain(desc);
            release(); // A window can have only one at a time.
            restore();
        }
    }

    void present(TextureResource& picture) {
        device().check_owns(picture, "picture");
        const FormatInfo& format = format_info(picture.desc().format);
        if (picture.desc().kind != ImageKind::flat || format.depth || format.compressed() ||
            format.kind != NumberKind::floating) {
            misuse("{} cannot be presented: that needs a flat, uncompressed colour texture", picture.label());
        }
        Driver& driver = device().after_draws();
        driver.present(existing(object_), picture.resolved());
        device().end_frame();
    }

private:
    NativeWindow window_;
    SwapChainDesc desc_;
    std::unique_ptr<SwapChainObject> object_;
};

SwapChain::SwapChain(Device& device, const NativeWindow& window, const SwapChainDesc& desc) {
    if (window.window == 0) {
        misuse("a swap chain needs a window");
    }
    resource_ = std::make_unique<gpu::SwapChainResource>(gpu::Access::core(device), window, desc);
}

SwapChain::~SwapChain() = default;
SwapChain::SwapChain(SwapChain&&) noexcept = default;
SwapChain& SwapChain::operator=(SwapChain&&) noexcept = default;

const SwapChainDesc& SwapChain::desc() const {
    return resource_->desc();
}

void SwapChain::set_desc(const SwapChainDesc& desc) {
    resource_->set_desc(desc);
}

void SwapChain::present(const Texture& picture) {
    resource_->present(gpu::Access::resource(picture));
}

} // namespace southpaw
