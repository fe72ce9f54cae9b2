#include "render/post/script_runner.hpp"

#include <southpaw/render/post_chain.hpp>

#include <algorithm>
#include <list>
#include <utility>

namespace southpaw {

using namespace render;

class PostChain::Impl {
public:
    Impl(Device& device, std::vector<Effect> chain, const PostOptions& options)
        : effects(std::move(chain)), device_(device.borrow()), format_(options.format),
          painter_(std::make_shared<ScreenPainter>(device)) {}

    const RenderTarget& begin(Scene& scene, Color background) {
        if (scene.target() != scene_target_) {
            output_ = scene.target();
        }
        if (!scene_target_ || scene_target_.size() != output_.size() || scene_samples_ != output_.samples()) {
            scene_samples_ = output_.samples();
            scene_target_ = RenderTarget(device_, {output_.size(), scene_samples_, format_});
        }
        painter_->clear(scene_target_, {background, 1.0F, std::uint8_t{0}});
        scene.set_target(scene_target_);
        return scene_target_;
    }

    void apply(Scene& scene, const DrawGeometry& geometry) {
        const RenderTarget input = scene.target();
        const RenderTarget output = input == scene_target_ ? output_ : input;
        scene.set_target(output);
        match_runners();
        const Texture depth = needs_depth(geometry) ? saved_depth(input) : Texture();

        Texture picture = input.texture();
        int left = 0;
        for (ScriptRunner& runner : runners_) {
            left += stage_count(runner);
        }
        if (left == 0 && input != output) {
            painter_->copy(picture, output);
        } else if (left == 1 && input == output) {
            const RenderTarget& copy = spare_beside(picture);
            painter_->copy(picture, copy);
            picture = copy.texture();
        }
        for (ScriptRunner& runner : runners_) {
            const Effect& effect = runner.effect();
            for_each_with_semantic(effect, depth_semantic,
                                   [&](const EffectParameter& texture) { texture.set(depth); });
            for (int stage = 0; stage < stage_count(runner); ++stage) {
                const RenderTarget& target = --left == 0 ? output : spare_beside(picture);
                for_each_with_semantic(effect, "SceneColor",
                                       [&](const EffectParameter& texture) { texture.set(picture); });
                if (is_scripted(runner)) {
                    // What an effect leaves in alpha is seldom meant as an opacity.
                    const bool blends = &runner == &runners_.front() || runner.script().needs.backdrop;
                    draw_scripted(runner, {scene, target, geometry, picture, depth, blends});
                } else {
                    scene.bind(effect);
                    painter_->draw(target, effect, stage, picture, picture);
                }
                picture = target.texture();
            }
        }
    }

    std::vector<Effect> effects;

private:
    static constexpr std::string_view depth_semantic = "SceneDepth";

    static bool is_scripted(ScriptRunner& runner) {
        const ScriptNeeds& needs = runner.script().needs;
        return needs.picture || needs.targets;
    }

    /// How many times it leaves a new picture.
    static int stage_count(ScriptRunner& runner) {
        return is_scripted(runner) ? 1 : static_cast<int>(runner.effect().technique().passes.size());
    }

    /// An effect that stays in the chain keeps its runner, and so its targets.
    void match_runners() {
        std::list<ScriptRunner> old = std::exchange(runners_, {});
        for (const Effect& effect : effects) {
            if (const auto kept = std::ranges::find(old, effect, &ScriptRunner::effect); kept != old.end()) {
                runners_.splice(runners_.end(), old, kept);
            } else {
                runners_.emplace_back(device_, effect, painter_);
            }
        }
    }

    void draw_scripted(ScriptRunner& runner, const ScriptJob& job) {
        if (runner.script().needs.picture) {
            // The picture may be blended into it, and the script need not clear it.
            painter_->clear(job.output, {.color = Color::transparent()});
        } else {
            painter_->copy(job.picture, job.output);
        }
        runner.run(job);
    }

    bool needs_depth(const DrawGeometry& geometry) {
        bool needs = false;
        for (ScriptRunner& runner : runners_) {
            needs = needs || (geometry && is_scripted(runner) && runner.script().needs.geometry);
            for_each_with_semantic(runner.effect(), depth_semantic,
                                   [&](const EffectParameter&) { needs = true; });
        }
        return needs;
    }

    /// A copy serves where the depth itself would not: that may be multisampled, cleared, or the target of
    /// the draw.
    Texture saved_depth(const RenderTarget& input) {
        fit(depth_, input.size(), Format::r32_float);
        if (input.depth_texture()) {
            painter_->save_depth(input.depth_texture(), depth_);
        } else {
            painter_->clear(depth_, {.color = Color::white()});
        }
        return depth_.texture();
    }

    const RenderTarget& spare_beside(const Texture& picture) {
        RenderTarget& spare = spares_[spares_[0] && spares_[0].texture() == picture ? 1 : 0];
        fit(spare, picture.size(), format_);
        return spare;
    }

    void fit(RenderTarget& target, Size size, Format format) {
        if (!target || target.size() != size) {
            target = RenderTarget(device_, {size, 1, format, Format::unknown});
        }
    }

    Device device_;
    Format format_;
    std::shared_ptr<ScreenPainter> painter_;
    std::list<ScriptRunner> runners_;
    std::array<RenderTarget, 2> spares_;
    RenderTarget depth_;
    RenderTarget scene_target_;
    int scene_samples_ = 0; ///< As asked for; the format may allow fewer.
    RenderTarget output_;   ///< What `scene_target_` stands in for.
};

PostChain::PostChain(Device& device, std::vector<Effect> chain, const PostOptions& options)
    : impl_(std::make_unique<Impl>(device, std::move(chain), options)) {}

PostChain::~PostChain() = default;
PostChain::PostChain(PostChain&& other) noexcept = default;
PostChain& PostChain::operator=(PostChain&& other) noexcept = default;

std::vector<Effect>& PostChain::effects() {
    return impl_->effects;
}

const RenderTarget& PostChain::begin(Scene& scene, Color background) {
    return impl_->begin(scene, background);
}

void PostChain::apply(Scene& scene, const DrawGeometry& geometry) {
    impl_->apply(scene, geometry);
}

} // namespace southpaw
