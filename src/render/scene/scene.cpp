#include "core/at_scope_exit.hpp"
#include "core/misuse.hpp"
#include "render/scene/effect_drawer.hpp"
#include "render/scene/instance_queues.hpp"

#include <southpaw/render/shapes.hpp>

namespace southpaw {

using namespace render;

class Scene::Impl final : Batcher {
public:
    Impl(Device& device, const RenderTarget& target) : device_(device.borrow()), context_(device, target) {
        update_view();
    }
    ~Impl() { device_.withdraw(*this); }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    void set_target(const RenderTarget& target) {
        if (target != context_.target()) {
            target.size(); // Throws, before anything has changed, if there is no target.
            device_.flush();
            context_.set_target(target);
            update_view();
        }
    }

    void set_camera(const Camera& camera) { change(camera_, camera); }
    void set_lighting(const Lighting& lighting) { change(lighting_, lighting); }
    void set_time(float time) { view_.time = time; }

    void draw(const ModelParts& model, const Matrix& world, Color tint) {
        if (!waiting_) [[unlikely]] {
            wait_for_flush();
        }
        for (const Placement& placement : model.placements) {
            if (placement.transform) {
                add(placement.surface, *placement.transform * world, tint);
            } else {
                add(placement.surface, world, tint);
            }
        }
    }

    void draw(const ModelParts& model, const Effect& effect, const Matrix& world) {
        // What is solid goes first, since the effect may blend. What is blended waits on, since it may not.
        holding_blended_ = true;
        const AtScopeExit resume([this] { holding_blended_ = false; });
        device_.flush();
        const AtScopeExit wait_again([this] { wait_for_flush(); });
        for (const Placement& placement : model.placements) {
            effect_drawer().draw(context_.target(), effect, *placement.surface, view_, placement.in(world));
        }
    }

    void draw_screen(const Effect& effect) {
        if (!screen_) {
            MeshData quad = shapes::screen();
            quad.colors.assign(quad.positions.size(), Color::white());
            screen_.emplace(Mesh(device_, std::move(quad)), Material{.lit = false});
        }
        View flat = view_;
        flat.view = flat.projection = {};
        flat.eye = {0, 0, 0};
        effect_drawer().draw(context_.target(), effect, *screen_, flat, {});
    }

private:
    void add(const std::shared_ptr<const Surface>& surface, const Matrix& world, Color tint) {
        const Material& material = surface->material;
        if (tint.a < 1 || material.diffuse.a < 1 || material.transparency == Transparency::blended) {
            blended_.add(surface, world, tint, view_.view);
        } else {
            solid_.add(surface, world, tint);
        }
    }

    void wait_for_flush() {
        device_.defer(*this);
        waiting_ = true;
    }

    void flush() override {
        waiting_ = false;
        if (std::exchange(view_changed_, false)) {
            material_.set_view(view_);
        }
        solid_.flush(context_, material_);
        if (!holding_blended_) {
            blended_.flush(context_, material_);
        }
    }

    /// A value that is refused leaves the old one in place.
    template <class T>
    void change(T& setting, const T& value) {
        if (value == setting) {
            return;
        }
        device_.flush();
        const T old = std::exchange(setting, value);
        try {
            update_view();
        } catch (const UsageError&) {
            setting = old;
            throw;
        }
    }

    void update_view() {
        const Size size = context_.target().size();
        const Matrix view = camera_.view();
        const Vec3 over_left_shoulder = view.transposed().transform_direction({0.45F, -0.6F, 0.66F});
        const Vec3 sunlight = lighting_.sun_direction.value_or(over_left_shoulder);
        if (!(length(sunlight) > 0)) {
            misuse("the sun shines in no direction");
        }
        view_ = {.view = view,
                 .projection = camera_.projection(size.aspect()),
                 .eye = camera_.position,
                 .to_sun = -normalize(sunlight),
                 .sun = lighting_.sun,
                 .ambient = lighting_.ambient,
                 .size = size,
                 .time = view_.time};
        view_changed_ = true;
    }

    EffectDrawer& effect_drawer() {
        return effect_drawer_ ? *effect_drawer_ : effect_drawer_.emplace(device_);
    }

    Device device_;
    Context context_;
    Camera camera_;
    Lighting lighting_;
    View view_;
    bool view_changed_ = true;
    StandardMaterial material_{device_};
    SolidQueue solid_{device_};
    BlendedQueue blended_{device_};
    bool waiting_ = false;
    bool holding_blended_ = false;
    std::optional<EffectDrawer> effect_drawer_;
    std::optional<Surface> screen_;
};

Scene::Scene(Device& device, const RenderTarget& target) : impl_(std::make_unique<Impl>(device, target)) {}

Scene::~Scene() = default;

void Scene::set_target(const RenderTarget& target) {
    impl_->set_target(target);
}

void Scene::set_camera(const Camera& camera) {
    impl_->set_camera(camera);
}

void Scene::set_lighting(const Lighting& lighting) {
    impl_->set_lighting(lighting);
}

void Scene::set_time(float time) {
    impl_->set_time(time);
}

void Scene::draw(const Model& model, const Matrix& world, Color tint) {
    impl_->draw(*model.parts_, world, tint);
}

void Scene::draw(const Model& model, const Effect& effect, const Matrix& world) {
    impl_->draw(*model.parts_, effect, world);
}

void Scene::draw_screen(const Effect& effect) {
    impl_->draw_screen(effect);
}

} // namespace southpaw
