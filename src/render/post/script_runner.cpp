#include "render/post/script_runner.hpp"

#include "core/at_scope_exit.hpp"
#include "render/effect_state.hpp"
#include "render/post/procedural_texture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <utility>

namespace southpaw {

namespace render {

/// The state of a script while it runs.
class ScriptRunner::Run {
public:
    Run(ScriptRunner& runner, const ScriptJob& job)
        : runner_(runner), effect_(runner.effect_), targets_(*runner.targets_), job_(job),
          loops_(runner.loops_) {
        loops_.clear();
    }

    void to_the_end() {
        constexpr int max_steps_run = 100'000;
        const std::vector<ScriptStep>& steps = runner_.script_.steps;
        for (int count = 0; next_ < std::ssize(steps); ++count) {
            if (count == max_steps_run) {
                throw FileError(to_path(effect_.data().name),
                                fmt::format("its script's loops run more than {} commands", max_steps_run));
            }
            take(steps[next_++]);
        }
    }

private:
    void take(const ScriptStep& step) {
        using enum ScriptStep::Action;
        switch (step.action) {
        case color_target: choice_.colors[step.number] = step.parameter; break;
        case depth_target: choice_.depth = step.parameter; break;
        case set_clear_color: clear_color_ = color_of(step); break;
        case set_clear_depth: clear_depth_ = static_cast<float>(within(numbers_of(step)[0], 1)); break;
        case set_clear_stencil:
            clear_stencil_ = static_cast<std::uint8_t>(within(numbers_of(step)[0], 255));
            break;
        case clear_color: clear_slot(step.number); break;
        case clear_depth: runner_.painter().clear(targets_.open(choice_), {.depth = clear_depth_}); break;
        case clear_stencil:
            runner_.painter().clear(targets_.open(choice_), {.stencil = clear_stencil_});
            break;
        case external: draw_picture(); break;
        case draw_geometry: draw_objects(step.number); break;
        case draw_buffer: draw_quad(step.number); break;
        case loop:
            loops_.push_back({numbers_of(step)[0], -1});
            next_ = step.number; // Its end decides on each turn, the first too.
            break;
        case loop_index: set_all(effect_.parameter(step.parameter), loops_.back().index); break;
        case loop_end:
            if (++loops_.back().index + 1 <= loops_.back().count) {
                next_ = step.number + 1;
            } else {
                loops_.pop_back();
            }
            break;
        }
    }

    static double within(double value, double most) { return value > 0 ? std::min(value, most) : 0; }
    static void set_all(const EffectParameter& parameter, double value) {
        const std::array all{value, value, value, value};
        parameter.set_numbers(std::span(all).first(parameter.type().columns));
    }

    /// The last number fills what is left, but three are an opaque colour.
    std::array<double, 4> numbers_of(const ScriptStep& step) const {
        std::array numbers{step.literal, step.literal, step.literal, step.literal};
        if (step.parameter == ScriptStep::none) {
            return numbers;
        }
        const hlsl::Parameter& parameter = effect_.data().parameters[step.parameter];
        const Bytes& buffer = EffectState::of(effect_).values().buffers[*parameter.buffer];
        for (int i = 0; i < 4; ++i) {
            const std::size_t at = parameter.offset + 4 * std::min(i, parameter.type.columns - 1);
            const auto read = [&](auto word) -> double {
                std::memcpy(&word, &buffer[at], sizeof word);
                return word;
            };
            numbers[i] =
                parameter.type.scalar == hlsl::ScalarKind::floating ? read(0.0F) : read(std::int32_t{});
        }
        numbers[3] = parameter.type.columns == 3 ? 1 : numbers[3];
        return numbers;
    }

    Color color_of(const ScriptStep& step) const {
        const auto [r, g, b, a] = numbers_of(step);
        return {static_cast<float>(r), static_cast<float>(g), static_cast<float>(b), static_cast<float>(a)};
    }

    void clear_slot(int slot) {
        TargetChoice choice = choice_;
        if (slot != ScriptStep::none) {
            if (slot > 0 && choice_.colors[slot] == ScriptStep::none) {
                return;
            }
            choice.colors = TargetChoice().colors;
            choice.colors[0] = choice_.colors[slot];
        }
        runner_.painter().clear(targets_.open(choice), {.color = clear_color_});
    }

    void draw_picture() {
        if (!job_.picture) {
            return;
        }
        const RenderTarget target = targets_.open(choice_);
        const bool blends =
            job_.blends_picture && runner_.device_.adapter().support(target.texture().desc().format).blend;
        runner_.painter().copy(job_.picture, target, blends ? BlendState::premultiplied() : BlendState{});
        if (job_.depth) {
            runner_.painter().restore_depth(job_.depth, target);
        }
    }

    RenderTarget open_for(int pass) {
        if (runner_.script_.needs.targets) {
            targets_.prepare_reading(choice_, pass, runner_.painter());
        }
        return targets_.open(choice_);
    }

    void draw_objects(int pass) {
        if (!job_.geometry) {
            return;
        }
        Scene& scene = job_.scene;
        const RenderTarget target = open_for(pass);
        const RenderTarget own_target = scene.target();
        const Camera own_camera = scene.camera();
        const AtScopeExit restore([&] {
            scene.set_target(own_target);
            scene.set_camera(own_camera);
        });
        if (target.size() != job_.output.size()) { // It will be stretched over the output.
            Camera camera = own_camera;
            camera.fixed_aspect = camera.fixed_aspect.value_or(job_.output.size().aspect());
            scene.set_camera(camera);
        }
        scene.set_target(target);
        job_.geometry(effect_, pass);
        runner_.device_.flush(); // Here an error may still be thrown; while restoring, it may not.
    }

    void draw_quad(int pass) {
        job_.scene.bind(effect_);
        runner_.painter().draw(open_for(pass), effect_, pass);
    }

    ScriptRunner& runner_;
    const Effect& effect_;
    ScriptTargets& targets_;
    const ScriptJob& job_;
    std::vector<Loop>& loops_;
    int next_ = 0;
    TargetChoice choice_;
    Color clear_color_ = Color::transparent();
    float clear_depth_ = 1;
    std::uint8_t clear_stencil_ = 0;
};

ScriptRunner::ScriptRunner(Device& device, Effect effect, std::shared_ptr<ScreenPainter> painter)
    : device_(device.borrow()), effect_(std::move(effect)), painter_(std::move(painter)) {}

const Script& ScriptRunner::script() {
    if (const hlsl::Technique& chosen = effect_.technique();
        &chosen != technique_ || effect_.revision() != revision_) {
        script_ = read_script(effect_.data(), chosen, device_.log());
        targets_.reset();
        if (technique_ == nullptr || effect_.revision() != revision_) {
            fill_procedural_textures();
        }
        revision_ = effect_.revision();
        technique_ = &chosen;
    }
    return script_;
}

/// Those that the program has set stay.
void ScriptRunner::fill_procedural_textures() {
    const std::vector<Texture> older = std::exchange(procedural_, {});
    for (int i = 0; i < std::ssize(effect_.data().parameters); ++i) {
        const EffectParameter parameter = effect_.parameter(i);
        if (!parameter.takes_textures() ||
            (parameter.texture() && std::ranges::count(older, parameter.texture()) == 0)) {
            continue;
        }
        if (const Texture made = make_procedural_texture(device_, effect_.data(), parameter.declaration())) {
            parameter.set(procedural_.emplace_back(made));
        }
    }
}

void ScriptRunner::run(const ScriptJob& job) {
    const Script& current = script();
    const bool starts_afresh = !targets_ || targets_->output().size() != job.output.size();
    if (starts_afresh) {
        targets_.emplace(device_, effect_, current, job.output);
    }
    targets_->set_output(job.output);
    const auto set_pulse = [&](bool value) {
        for_each_with_semantic(effect_, "FXComposer_ResetPulse",
                               [&](const EffectParameter& pulse) { pulse.set(value ? 1 : 0); });
    };
    if (starts_afresh) {
        set_pulse(true);
    }
    Run(*this, job).to_the_end();
    set_pulse(false);
}

ScreenPainter& ScriptRunner::painter() {
    if (!painter_) {
        painter_ = std::make_shared<ScreenPainter>(device_);
    }
    return *painter_;
}

} // namespace render

EffectScript::EffectScript(Device& device, Effect effect)
    : runner_(std::make_unique<render::ScriptRunner>(device, std::move(effect))) {}

EffectScript::~EffectScript() = default;
EffectScript::EffectScript(EffectScript&& other) noexcept = default;
EffectScript& EffectScript::operator=(EffectScript&& other) noexcept = default;

const Effect& EffectScript::effect() const {
    return runner_->effect();
}

ScriptNeeds EffectScript::needs() {
    return runner_->script().needs;
}

void EffectScript::draw(Scene& scene, const Model& model, const Matrix& world) {
    const auto geometry = [&](const Effect& effect, int pass) {
        scene.draw_pass(model, effect, pass, world);
    };
    draw(scene, std::cref(geometry)); // A copy would be allocated.
}

void EffectScript::draw(Scene& scene, const DrawGeometry& geometry) {
    runner_->run({scene, RenderTarget(scene.target()), geometry});
}

} // namespace southpaw
