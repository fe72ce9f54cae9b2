#pragma once

#include <southpaw/gpu/device.hpp>
#include <southpaw/render/post_chain.hpp>

namespace southpaw::tool {

/// What `--set NAME=VALUE` says.
struct Setting {
    std::string name;
    std::string value;
};

/// An effect with the values that the user has given it, and the targets that it draws into.
class AppliedEffect {
public:
    AppliedEffect(Device& device, const std::filesystem::path& file, const hlsl::Options& options);

    const std::filesystem::path& file() const { return file_; }
    const Effect& effect() const { return script_.effect(); }
    /// As the file has it.
    const Effect& original() const { return original_; }
    EffectScript& script() { return script_; }
    PostChain& chain() { return chain_; }

    /// Whether it was evidently written for a finished picture: it asks for one, or has only pixel shaders.
    bool suits_pictures();
    /// Whether the file puts its first light on the side of +z, where a right-handed tool has its camera.
    bool is_lit_from_behind() const { return is_lit_from_behind_; }

    /// Throws Error, and changes nothing, if the value does not fit the parameter.
    void set(const Setting& setting);
    /// In the order in which they took effect.
    const std::vector<Setting>& settings() const { return settings_; }

private:
    Device device_;
    std::filesystem::path file_;
    Effect original_;
    EffectScript script_;
    PostChain chain_;
    bool is_lit_from_behind_;
    std::vector<Setting> settings_;
};

} // namespace southpaw::tool
