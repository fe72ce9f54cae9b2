#pragma once

#include "gpu/seam.hpp"

namespace southpaw::gpu {

/// Stands between the front end and a back end, so that nothing above it has to expect a loss. From the first
/// DeviceLost on, it drops every command and hands out stand-ins for objects. The frame thus runs to its end
/// as usual, with all its transient memory still there to write, and DeviceCore recovers between frames.
class LossGuard final : public Driver {
public:
    /// Is given the name of each call on its way to the back end, and may throw in its place.
    using Observer = std::function<void(std::string_view call)>;

    /// No object of the back end before, and no stand-in, may be left.
    void open(std::unique_ptr<Driver> back_end);
    void close() { back_end_.reset(); }
    /// Afterwards the GPU uses no object any more. Only the first cause is kept while there is a back end.
    void lose(std::string cause);
    void observe(Observer observer) { observer_ = std::move(observer); }

    bool is_lost() const { return lost_; }
    const std::string& cause() const { return cause_; }

    const AdapterInfo& adapter() const override { return adapter_; }

    std::unique_ptr<BufferObject> make_buffer(std::size_t size, const BufferOptions& options) override {
        return or_stand_in(pass_on(__func__, &Driver::make_buffer, size, options));
    }
    std::unique_ptr<BufferObject> make_transient_buffer(std::size_t size, BufferUse use) override;
    std::unique_ptr<SamplerObject> make_sampler(const SamplerState& state) override {
        return or_stand_in(pass_on(__func__, &Driver::make_sampler, state));
    }
    std::unique_ptr<PipelineObject> make_pipeline(const PipelineDesc& desc) override {
        return or_stand_in(pass_on(__func__, &Driver::make_pipeline, desc));
    }
    std::unique_ptr<SwapChainObject> make_swap_chain(const NativeWindow& window,
                                                     const SwapChainDesc& desc) override {
        return or_stand_in(pass_on(__func__, &Driver::make_swap_chain, window, desc));
    }
    std::unique_ptr<TimerObject> make_timer() override {
        return or_stand_in(pass_on(__func__, &Driver::make_timer));
    }
    double timer_milliseconds(TimerObject& timer) override {
        return pass_on(__func__, &Driver::timer_milliseconds, timer);
    }

    std::unique_ptr<TextureObject> make_texture(const ImageDesc& desc, const TextureOptions& options,
                                                std::span<const std::byte> texels) override {
        return or_stand_in(pass_on(__func__, &Driver::make_texture, desc, options, texels));
    }
    void write_buffer(BufferObject& buffer, std::size_t offset, std::span<const std::byte> bytes) override {
        pass_on(__func__, &Driver::write_buffer, buffer, offset, bytes);
    }
    void write_texture(TextureObject& texture, const TextureRegion& region,
                       std::span<const std::byte> texels) override {
        pass_on(__func__, &Driver::write_texture, texture, region, texels);
    }
    void generate_mips(TextureObject& texture) override {
        pass_on(__func__, &Driver::generate_mips, texture);
    }
    void resolve(TextureObject& multisampled, TextureObject& plain) override {
        pass_on(__func__, &Driver::resolve, multisampled, plain);
    }
    void dispatch(int x, int y, int z) override { pass_on(__func__, &Driver::dispatch, x, y, z); }
    void start_timer(TimerObject& timer) override { pass_on(__func__, &Driver::start_timer, timer); }
    void stop_timer(TimerObject& timer) override { pass_on(__func__, &Driver::stop_timer, timer); }
    void begin_pass(const PassDesc& pass) override { pass_on(__func__, &Driver::begin_pass, pass); }

    void set_pipeline(PipelineObject& pipeline) override {
        pass_on(__func__, &Driver::set_pipeline, pipeline);
    }
    void set_bindings(std::span<const Binding> bindings, std::span<const std::uint32_t> changed) override {
        pass_on(__func__, &Driver::set_bindings, bindings, changed);
    }

    void set_dynamic_state(const DynamicState& state) override {
        pass_on(__func__, &Driver::set_dynamic_state, state);
    }
    void set_vertices(int stream, const BufferRange& vertices) override {
        pass_on(__func__, &Driver::set_vertices, stream, vertices);
    }
    void set_indices(const BufferRange& indices, IndexType type) override {
        pass_on(__func__, &Driver::set_indices, indices, type);
    }
    void draw(const Draw& draw) override { pass_on(__func__, &Driver::draw, draw); }
    void draw_indexed(const Draw& draw) override { pass_on(__func__, &Driver::draw_indexed, draw); }
    void end_pass() override { pass_on(__func__, &Driver::end_pass); }

    Serial submit() override { return pass_on(__func__, &Driver::submit); }
    void present(SwapChainObject& swap_chain, TextureObject& picture) override {
        pass_on(__func__, &Driver::present, swap_chain, picture);
    }
    void read_buffer(BufferObject& buffer, std::span<std::byte> bytes) override {
        pass_on(__func__, &Driver::read_buffer, buffer, bytes);
    }
    void read_texture(TextureObject& texture, std::span<std::byte> texels) override {
        pass_on(__func__, &Driver::read_texture, texture, texels);
    }
    Serial finished(Serial at_least) override { return pass_on(__func__, &Driver::finished, at_least); }

private:
    /// The result is zero or null if the device is lost.
    template <class Result, class... Parameters, class... Args>
    Result pass_on(const char* name, Result (Driver::*call)(Parameters...), Args&... args) {
        if (!lost_) [[likely]] {
            try {
                if (observer_) [[unlikely]] {
                    observer_(name);
                }
                return (*back_end_.*call)(args...);
            } catch (const DeviceLost& loss) {
                lose(loss.what());
            }
        }
        return Result();
    }

    template <class T>
    static std::unique_ptr<T> or_stand_in(std::unique_ptr<T> object) {
        return object ? std::move(object) : std::make_unique<T>();
    }

    std::unique_ptr<Driver> back_end_;
    bool lost_ = false;
    Observer observer_;
    std::string cause_;
    AdapterInfo adapter_; ///< A copy, which serves while there is no back end.
};

} // namespace southpaw::gpu
