#include "core/at_scope_exit.hpp"
#include "core/misuse.hpp"
#include "render/effect_state.hpp"
#include "render/scene/effect_drawer.hpp"
#include "render/scene/instance_queues.hpp"

#include <southpaw/render/scene.hpp>
#include <southpaw/render/shapes.hpp>

#include <algorithm>
#include <utility>

namespace southpaw {

using namespace render;

class Scene::Impl final : Batcher {
public:
    using SharedSurface = std::shared_ptr<const Surface>;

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
        if (!std::is_same_v<T, SceneFog>) {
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

    /// With no `nodes`, the model is at rest.
    void draw(const ModelParts& model, const Matrix* nodes, const Matrix& world, const Color& tint) {
        wait_for_flush();
        for (const Placement& placement : model.placements) {
            if (placement.is_plain && nodes == nullptr) [[likely]] {
                add_rigid(placement.surface, world, tint);
            } else {
                add_placed(placement, nodes != nullptr ? nodes : model.rest.data(), world, tint);
            }
        }
    }

    void draw_sky(const Sky& sky) {
        if (sky.cube && sky.cube.desc().kind != ImageKind::cube) {
            misuse("a sky's texture must be a cube");
        }
        wait_for_flush();
        material_.set_sky(sky);
        sky_is_waiting_ = true;
    }

    void draw(const ModelParts& model, const Effect& effect, std::optional<int> pass, const Matrix* nodes,
              const Matrix& world) {
        check_pass(effect, pass);
        nodes = nodes != nullptr ? nodes : model.rest.data();
        holding_blended_ = true;
        const AtScopeExit resume([this] { holding_blended_ = false; });
        device_.flush();
        const AtScopeExit wait_again([this] { wait_for_flush(); });
        for (const Placement& placement : model.placements) {
            const Surface& surface = *placement.surface;
            if (placement.rig) {
                place_bones(*placement.rig, nodes, {});
                const PosedVertices posed = MeshBuffers::of(surface.mesh).posed(skin_);
                effect_drawer().draw(target_, effect, surface, view_, world, pass, &posed);
            } else {
                effect_drawer().draw(target_, effect, surface, view_, nodes[placement.node] * world, pass,
                                     nullptr);
            }
        }
    }

    void draw_screen(const Effect& effect, std::optional<int> pass) {
        check_pass(effect, pass);
        if (!screen_) {
            MeshData quad = shapes::screen();
            quad.colors.assign(quad.positions.size(), Color::white());
            screen_.emplace(Mesh(device_, std::move(quad)), Material{.lit = false});
        }
        View flat = view_;
        flat.view = flat.projection = {};
        flat.camera.position = {0, 0, 0};
        effect_drawer().draw(target_, effect, *screen_, flat, {}, pass, nullptr);
    }

    void bind(const Effect& effect, const Matrix& world) {
        EffectState::of(effect).set_standard_values(view_, world);
    }

private:
    static void check_pass(const Effect& effect, std::optional<int> pass) {
        if (const hlsl::Technique& technique = effect.technique();
            pass && (*pass < 0 || *pass >= std::ssize(technique.passes))) {
            misuse("{}: technique '{}' has no pass at index {}", effect.data().name, technique.name, *pass);
        }
    }

    void add_rigid(const SharedSurface& surface, const Matrix& world, const Color& tint) {
        add(surface, surface->extent, world, world.mirrors(), tint.a, [&] { return Instance(world, tint); });
    }

    void add_placed(const Placement& placement, const Matrix* nodes, const Matrix& world, const Color& tint) {
        if (!placement.rig) {
            add_rigid(placement.surface, nodes[placement.node] * world, tint);
            return;
        }
        const Extent extent = place_bones(*placement.rig, nodes, world);
        std::optional<std::size_t> first_bone; // Only what shows, or casts a shadow, needs its bones.
        add(placement.surface, extent, {}, skin_[placement.rig->leading_bone].mirrors(), tint.a, [&] {
            if (!first_bone) {
                first_bone = bones_.size();
                std::ranges::transform(skin_, std::back_inserter(bones_), Instance::columns_of);
            }
            return Instance(*first_bone, tint);
        });
    }

    /// Leaves each bone's matrix in `skin_`, and gives the mesh's extent.
    Extent place_bones(const Rig& rig, const Matrix* nodes, const Matrix& world) {
        skin_.clear();
        Box box;
        for (std::size_t i = 0; i < rig.reach.size(); ++i) {
            const Bone& bone = rig.skin.bones[i];
            skin_.push_back(bone.inverse_bind * nodes[bone.node] * world);
            if (!rig.reach[i].empty()) {
                const Extent moved = Extent(rig.reach[i]).in(skin_.back());
                box.add(moved.center - moved.half);
                box.add(moved.center + moved.half);
            }
        }
        return Extent(box);
    }

    void add(const SharedSurface& surface, const Extent& extent, const Matrix& world, bool mirrored,
             float alpha, const auto& make_instance) {
        if (alpha < 1 || surface->blends) [[unlikely]] {
            if (view_.culler.sees(extent, world)) {
                const float depth = view_.view.transform_point(world.transform_point(extent.center)).z;
                blended_.add(surface, make_instance(), mirrored, depth);
            }
            return;
        }
        if (view_.culler.sees(extent, world)) {
            solid_.add(surface, mirrored ? mirrored_lane : plain_lane, 0, make_instance);
        }
        if (cascades_.count() > 0 && surface->casts_shadow) {
            cascades_.for_each_reached(extent, world, [&](int cascade) {
                solid_.add(surface, first_shadow_lane + cascade, 0, make_instance);
            });
        }
    }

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
            solid_.clear();
            sky_is_waiting_ = false;
            if (!holding_blended_) {
                blended_.clear();
                bones_.clear();
            }
        });
        waiting_ = false;
        material_.begin(target_, bones_.empty() ? BufferSlice() : device_.upload(bytes_of(bones_)));
        solid_.begin_drawing(material_);
        solid_.draw_through(0, material_);
        if (sky_is_waiting_) {
            material_.draw_sky();
        }
        if (!holding_blended_) {
            blended_.draw(material_);
        }
    }

    void update_view() {
        view_.update();
        cascades_.fit(view_);
        material_.view_changed();
    }

    EffectDrawer& effect_drawer() {
        return effect_drawer_ ? *effect_drawer_ : effect_drawer_.emplace(device_);
    }

    Device device_;
    RenderTarget target_;
    View view_;
    ShadowCascades cascades_;
    StandardMaterial material_{device_, view_, cascades_};
    std::optional<EffectDrawer> effect_drawer_;
    std::optional<Surface> screen_;

    // The batch.
    bool waiting_ = false;
    bool holding_blended_ = false;
    SolidQueue solid_{device_};
    BlendedQueue blended_{device_};
    std::vector<Instance::Columns> bones_;
    bool sky_is_waiting_ = false;

    // Kept between draws for their capacity.
    std::vector<Matrix> nodes_;
    std::vector<Matrix> skin_;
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

void Scene::set_fog(const SceneFog& fog) {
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

void Scene::draw(const Model& model, const Matrix& world, Color tint) {
    impl_->draw(ModelParts::of(model), nullptr, world, tint);
}

void Scene::draw(const Model& model, const Pose& pose, const Matrix& world, Color tint) {
    const ModelParts& parts = ModelParts::of(model);
    impl_->draw(parts, impl_->nodes_of(parts, pose), world, tint);
}

void Scene::draw_sky(const Sky& sky) {
    impl_->draw_sky(sky);
}

void Scene::draw(const Model& model, const Effect& effect, const Matrix& world) {
    impl_->draw(ModelParts::of(model), effect, {}, nullptr, world);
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
