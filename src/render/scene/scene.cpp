#include "core/at_scope_exit.hpp"
#include "core/misuse.hpp"
#include "render/peak_watch.hpp"
#include "render/scene/draw_queues.hpp"
#include "render/scene/line_drawer.hpp"

#include <southpaw/render/scene.hpp>
#include <southpaw/render/shapes.hpp>

#include <algorithm>
#include <utility>

namespace southpaw {

using namespace render;

class Scene::Impl final : Batcher {
public:
    Impl(Device& device, RenderTarget target) : device_(device.borrow()), target_(std::move(target)) {
        view_.size = target_.size();
        update_view();
    }
    ~Impl() { device_.withdraw(*this); }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    const RenderTarget& target() const { return target_; }
    const View& view() const { return view_; }

    void set_target(const RenderTarget& target) {
        if (target != target_) {
            change(&View::size, target.size()); // Throws, before anything has changed, if there is no target.
            flush_own();
            target_ = target;
            has_depth_buffer_ = static_cast<bool>(target.depth_texture());
            material_.forget_casters();
        }
    }

    /// A value that is refused leaves the old one in place.
    template <class T>
    void change(T View::* setting, const T& value) {
        if (value == view_.*setting) {
            return;
        }
        flush_own();
        const T old = std::exchange(view_.*setting, value);
        try {
            update_view();
        } catch (const UsageError&) {
            view_.*setting = old;
            update_view();
            throw;
        }
        if (!std::is_same_v<T, Fog>) {
            material_.forget_casters();
        }
    }

    void set_lamps(std::span<const Lamp> lamps) {
        if (!std::ranges::equal(lamps, view_.lamps)) {
            std::ranges::for_each(lamps, check_lamp);
            flush_own();
            view_.lamps.assign(lamps.begin(), lamps.end());
            material_.view_changed();
        }
    }

    void set_time(float time) { view_.time = time; }

    /// From each node to the model's space, until the next call.
    const Matrix* nodes_of(const ModelParts& model, const Pose& pose) {
        model.place_nodes(pose, nodes_);
        return nodes_.data();
    }

    /// A draw that finds others to join needs no more than this: the batch is waiting already.
    DrawQueues& queues() { return *queues_; }

    /// With no `nodes`, the model is at rest.
    void draw(const ModelParts& model, const Matrix* nodes, const Matrix& world, const Color& tint) {
        wait_for_flush();
        queues_->add(model, nodes, world, tint);
    }

    void clear(Color color) {
        clearer_.set_target(target_);
        const AtScopeExit let_go([this] { clearer_.set_target({}); });
        clearer_.clear(color);
    }

    void draw_line(const Line& line) {
        check_line(line);
        wait_for_flush();
        queues_->lines.push_back(line);
    }

    void draw_sky(const Sky& sky) {
        if (sky.cube && sky.cube.desc().kind != ImageKind::cube) {
            misuse("a sky's texture must be a cube");
        }
        wait_for_flush();
        if (view_.sky != sky) {
            view_.sky = sky;
            material_.view_changed();
        }
        sky_is_waiting_ = true;
    }

    void draw(const ModelParts& model, const Effect& effect, std::optional<int> pass, const Matrix* nodes,
              const Matrix& world) {
        check_pass(effect, pass);
        wait_for_flush();
        queues_->add({EffectState::of(effect), view_, pass, has_depth_buffer_ && !pass}, model, nodes, world);
        if (queues_->effects.is_full()) [[unlikely]] {
            device_.flush();
        }
    }

    void draw_screen(const Effect& effect, std::optional<int> pass) {
        check_pass(effect, pass);
        if (!screen_) {
            MeshData quad = shapes::screen();
            quad.colors.assign(quad.positions.size(), Color::white());
            screen_ = Surface::of(Mesh(device_, std::move(quad)), Material{.lit = false});
        }
        flat_view_ = view_;
        flat_view_.flatten();
        device_.flush();
        EffectQueue& effects = queues_->effects;
        const AtScopeExit empty([&] { effects.clear(); });
        effects.add({EffectState::of(effect), flat_view_, pass, false}, *screen_, Rows(Matrix()), nullptr);
        effects.draw(0, drawer(), target_, flat_view_);
    }

    void bind(const Effect& effect, const Matrix& world) {
        EffectState::of(effect).set_standard_values({view_, Material(), view_.time}, world);
    }

private:
    static void check_pass(const Effect& effect, std::optional<int> pass) {
        if (pass && (*pass < 0 || *pass >= std::ssize(effect.technique().passes))) {
            misuse("{}: technique '{}' has no pass at index {}", effect.data().name, effect.technique().name,
                   *pass);
        }
    }

    EffectDrawer& drawer() { return drawer_ ? *drawer_ : drawer_.emplace(device_); }
    LineDrawer& line_drawer() { return line_drawer_ ? *line_drawer_ : line_drawer_.emplace(device_); }

    void wait_for_flush() {
        if (!waiting_) [[unlikely]] {
            device_.defer(*this);
            waiting_ = true;
        }
    }

    void flush_own() {
        if (waiting_) {
            device_.flush();
        }
    }

    void flush() override {
        const AtScopeExit empty([this] {
            empty_queues();
            sky_is_waiting_ = false;
        });
        waiting_ = false;
        SolidQueue& solid = queues_->solid;
        EffectQueue& effects = queues_->effects;
        material_.begin(target_, queues_->bones.upload(device_));
        solid.begin_drawing(material_);
        if (!has_depth_buffer_) {
            draw_waiting_sky();
        }
        for (std::size_t batch = 0; batch < effects.batch_count(); ++batch) {
            solid.draw_through(effects.epoch_of(batch), material_);
            if (effects.order_of(batch) == DrawOrder::as_called) {
                draw_waiting_sky();
            }
            if (effects.order_of(batch) != DrawOrder::by_depth) {
                effects.draw(batch, drawer(), target_, view_);
            }
        }
        solid.draw_through(effects.epoch(), material_);
        draw_waiting_sky();
        if (!queues_->lines.empty()) {
            line_drawer().draw(queues_->lines, target_, view_);
        }
        queues_->blended.draw(material_, [this](std::uint32_t batch, std::span<const std::uint32_t> records) {
            queues_->effects.draw(batch, records, drawer(), target_, view_);
        });
    }

    /// They keep their memory for the next batch, unless most of it has long been idle.
    void empty_queues() {
        const std::size_t size = queues_->size();
        queues_->clear();
        if (peak_.should_free(size, device_.frame_number())) {
            queues_.emplace(device_, view_, cascades_);
        }
    }

    /// It comes as late as it can, when the least of it is left to show.
    void draw_waiting_sky() {
        if (std::exchange(sky_is_waiting_, false)) {
            material_.draw_sky();
        }
    }

    void update_view() {
        view_.update();
        cascades_.fit(view_);
        material_.view_changed();
    }

    Device device_;
    RenderTarget target_;
    bool has_depth_buffer_ = static_cast<bool>(target_.depth_texture());
    View view_;
    ShadowCascades cascades_;
    StandardMaterial material_{device_, view_, cascades_};
    std::optional<EffectDrawer> drawer_;
    std::optional<LineDrawer> line_drawer_;
    Context clearer_{device_};

    // The batch.
    bool waiting_ = false;
    std::optional<DrawQueues> queues_{std::in_place, device_, view_, cascades_};
    bool sky_is_waiting_ = false;

    // Kept between draws.
    PeakWatch peak_;
    std::vector<Matrix> nodes_;
    std::shared_ptr<const Surface> screen_;
    View flat_view_;
};

Scene::Scene(Device& device, const RenderTarget& target) : impl_(std::make_unique<Impl>(device, target)) {}

Scene::~Scene() = default;

void Scene::set_target(const RenderTarget& target) {
    impl_->set_target(target);
}

void Scene::set_camera(const Camera& camera) {
    impl_->change(&View::camera, camera);
}

void Scene::set_lighting(const Lighting& lighting) {
    impl_->change(&View::lighting, lighting);
}

void Scene::set_lamps(std::span<const Lamp> lamps) {
    impl_->set_lamps(lamps);
}

void Scene::set_fog(const Fog& fog) {
    impl_->change(&View::fog, fog);
}

void Scene::set_time(float time) {
    impl_->set_time(time);
}

const RenderTarget& Scene::target() const {
    return impl_->target();
}

const Camera& Scene::camera() const {
    return impl_->view().camera;
}

const Lighting& Scene::lighting() const {
    return impl_->view().lighting;
}

void Scene::clear(Color color) {
    impl_->clear(color);
}

void Scene::draw(const Model& model, const Matrix& world, Color tint) {
    const ModelParts& parts = ModelParts::of(model);
    if (!impl_->queues().add_quickly(parts, world, tint)) {
        impl_->draw(parts, nullptr, world, tint);
    }
}

void Scene::draw(const Model& model, const Pose& pose, const Matrix& world, Color tint) {
    const ModelParts& parts = ModelParts::of(model);
    impl_->draw(parts, impl_->nodes_of(parts, pose), world, tint);
}

void Scene::draw_line(Vec3 from, Vec3 to, Color color, float width) {
    impl_->draw_line({from, to, width, color});
}

void Scene::draw_sky(const Sky& sky) {
    impl_->draw_sky(sky);
}

void Scene::draw(const Model& model, const Effect& effect, const Matrix& world) {
    const ModelParts& parts = ModelParts::of(model);
    if (!impl_->queues().add_quickly(parts, EffectState::of(effect), world)) {
        impl_->draw(parts, effect, {}, nullptr, world);
    }
}

void Scene::draw(const Model& model, const Effect& effect, const Pose& pose, const Matrix& world) {
    const ModelParts& parts = ModelParts::of(model);
    impl_->draw(parts, effect, {}, impl_->nodes_of(parts, pose), world);
}

void Scene::draw_pass(const Model& model, const Effect& effect, int pass, const Matrix& world) {
    impl_->draw(ModelParts::of(model), effect, pass, nullptr, world);
}

void Scene::draw_pass(const Model& model, const Effect& effect, int pass, const Pose& pose,
                      const Matrix& world) {
    const ModelParts& parts = ModelParts::of(model);
    impl_->draw(parts, effect, pass, impl_->nodes_of(parts, pose), world);
}

void Scene::draw_screen(const Effect& effect, std::optional<int> pass) {
    impl_->draw_screen(effect, pass);
}

void Scene::bind(const Effect& effect, const Matrix& world) {
    impl_->bind(effect, world);
}

} // namespace southpaw
