#pragma once

#include "render/post/screen_painter.hpp"
#include "render/post/script.hpp"

#include <map>

namespace southpaw::render {

/// Which textures a script is drawing into, as parameters. ScriptStep::none is the output's in the first slot
/// and for depth, and nothing in the other slots.
struct TargetChoice {
    TargetChoice() { colors.fill(ScriptStep::none); }

    std::array<int, max_color_targets> colors;
    int depth = ScriptStep::none;

    bool operator==(const TargetChoice&) const = default;
};

/// The textures that one technique's script draws into, for an output of one size.
class ScriptTargets {
public:
    /// Makes the textures, and sets the parameters to them. Throws FileError.
    ScriptTargets(Device& device, Effect effect, const Script& script, RenderTarget output);

    const RenderTarget& output() const { return output_; }
    /// Keeps the textures and what they hold, so the size must be the same.
    void set_output(const RenderTarget& output);

    /// The target for a choice, whose textures count as changed from now on. Throws FileError if they differ
    /// in size.
    RenderTarget open(const TargetChoice& choice);
    /// Makes the textures that have changed fit to be read by a pass that draws into `choice`.
    void prepare_reading(const TargetChoice& choice, int pass, ScreenPainter& painter);

private:
    struct Owned {
        Texture texture;
        bool lacks_alpha = false;
        bool has_changed = false;
        RenderTarget alone;    ///< For a colour texture.
        RenderTarget snapshot; ///< What a pass reads while it draws into the texture.
    };
    struct SpareDepth {
        int stands_for;
        Texture texture;
    };

    void make_texture(int parameter, bool is_depth);
    void give(int parameter, const Texture& texture);
    RenderTarget make_target(const TargetChoice& choice);
    Texture depth_for(int parameter, const Texture& color);
    bool reads(int pass, int parameter) const;

    Device device_;
    Effect effect_;
    RenderTarget output_;
    std::map<int, Owned> owned_; ///< By parameter.
    std::vector<SpareDepth> spare_depths_;
    std::vector<std::pair<TargetChoice, RenderTarget>> targets_;
};

} // namespace southpaw::render
