#pragma once

#include "render/post/script_targets.hpp"

#include <southpaw/core/names.hpp>

namespace southpaw::render {

/// What a script draws into, and what it calls back for.
struct ScriptJob {
    Scene& scene;
    const RenderTarget& output;
    const DrawGeometry& geometry;
    Texture picture; ///< For ScriptExternal.
    Texture depth;   ///< The picture's, as ScreenPainter::save_depth leaves it.
    bool blends_picture = false;
};

class ScriptRunner {
public:
    /// With no painter, it makes one when it needs one.
    ScriptRunner(Device& device, Effect effect, std::shared_ptr<ScreenPainter> painter = {});

    const Effect& effect() const { return effect_; }
    /// Of the technique that is chosen now.
    const Script& script();
    /// Leaves the scene with the target and the camera that it had.
    void run(const ScriptJob& job);

private:
    class Run;
    struct Loop {
        double count;
        int index = 0;
    };

    ScreenPainter& painter();
    void fill_procedural_textures();

    Device device_;
    Effect effect_;
    std::shared_ptr<ScreenPainter> painter_;
    std::uint64_t revision_ = 0; ///< This and the next are what `script_` was read from.
    const hlsl::Technique* technique_ = nullptr;
    Script script_;
    std::optional<ScriptTargets> targets_;
    std::vector<Texture> procedural_;
    std::vector<Loop> loops_; ///< Those that are open in a run. They are here to keep their memory.
};

/// Calls `use` with each parameter that has the semantic.
template <class Use>
void for_each_with_semantic(const Effect& effect, std::string_view semantic, Use use) {
    const std::vector<hlsl::Parameter>& parameters = effect.data().parameters;
    for (int i = 0; i < std::ssize(parameters); ++i) {
        if (equal_ignoring_case(parameters[i].semantic, semantic)) {
            use(effect.parameter(i));
        }
    }
}

} // namespace southpaw::render
