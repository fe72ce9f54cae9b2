#include "viewer/content_panel.hpp"

#include "subject/image_content.hpp"
#include "subject/model_content.hpp"
#include "subject/text_content.hpp"
#include "viewer/look.hpp"

#include <fmt/core.h>

namespace southpaw::tool {

namespace {

void show_model(ModelContent& model) {
    const ModelCounts& counts = model.counts();
    look::fact("Triangles", std::to_string(counts.triangles));
    if (model.clips().empty()) {
        return;
    }
    look::fact("Bones", std::to_string(counts.bones));
    const auto name = [&](std::optional<int> index) -> std::string {
        if (!index) {
            return "Rest pose";
        }
        const Clip& clip = model.clips()[*index];
        return fmt::format("{} ({:.2f} s)", clip.name.empty() ? std::to_string(*index) : clip.name,
                           clip.duration);
    };
    look::label("Clip");
    if (ImGui::BeginCombo("##clip", name(model.clip()).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (int i = -1; i < std::ssize(model.clips()); ++i) {
            if (const auto clip = i < 0 ? std::nullopt : std::optional(i);
                look::option(i, name(clip), clip == model.clip())) {
                model.play(clip);
            }
        }
        ImGui::EndCombo();
    }
}

void edit_channels(std::array<bool, 4>& channels) {
    constexpr std::array names{"R", "G", "B", "A"};
    const std::array<ImVec4, 4> lit{
        {{0.66F, 0.22F, 0.2F, 1}, {0.2F, 0.52F, 0.26F, 1}, {0.2F, 0.38F, 0.72F, 1}, {0.45F, 0.46F, 0.5F, 1}}};
    constexpr float gap = 4;
    look::label("Channels");
    const float width = (ImGui::GetContentRegionAvail().x - 3 * gap) / 4;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const ImVec4 color = channels[i] ? lit[i] : ImGui::GetStyleColorVec4(ImGuiCol_Button);
        ImGui::PushStyleColor(ImGuiCol_Button, color);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, {color.x + 0.06F, color.y + 0.06F, color.z + 0.06F, 1});
        if (ImGui::Button(names[i], {width, 0})) {
            channels[i] = !channels[i];
        }
        ImGui::PopStyleColor(2);
        if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
            channels = {};
            channels[i] = true;
        }
        look::tooltip("Click to switch it on or off, and right-click to see it alone");
        ImGui::SameLine(0, gap);
    }
    ImGui::NewLine();
}

void show_image(ImageContent& image) {
    const ImageDesc& desc = image.desc();
    ImageChoice choice = image.choice();
    look::fact("Size", fmt::format("{} × {}{}", desc.size.width, desc.size.height,
                                   desc.kind == ImageKind::volume ? fmt::format(" × {}", desc.depth) : ""));
    look::fact("Format", format_info(desc.format).name);
    if (desc.mips > 1) {
        const Size size = desc.level(choice.mip).size;
        look::label("Mip");
        ImGui::SliderInt("##mip", &choice.mip, 0, desc.mips - 1,
                         fmt::format("{}: {} × {}", choice.mip, size.width, size.height).c_str(),
                         ImGuiSliderFlags_NoInput);
    }
    if (image.layer_count() > 1) {
        look::label(desc.kind == ImageKind::cube     ? "Face"
                    : desc.kind == ImageKind::volume ? "Slice"
                                                     : "Layer");
        ImGui::SliderInt("##layer", &choice.layer, 0, image.layer_count() - 1,
                         layer_name(desc, choice.layer).c_str(), ImGuiSliderFlags_NoInput);
    }
    if (desc.kind == ImageKind::cube) {
        look::label("All faces");
        ImGui::Checkbox("##unfolded", &choice.unfolded);
    }
    edit_channels(choice.channels);
    if (desc.alpha != AlphaMode::opaque) {
        look::label("Chequerboard");
        ImGui::Checkbox("##chequered", &choice.chequered);
    }
    image.choose(choice);
}

void show_text(TextContent& content) {
    look::fact("Family", content.font.family());
    look::fact("Size", fmt::format("{:g}, lines of {}", content.font.size(), content.font.line_height()));
    ImGui::InputTextMultiline("##text", &content.text, {-FLT_MIN, 6 * ImGui::GetTextLineHeight()});
}

} // namespace

void show_content_rows(Content& content) {
    if (auto* model = dynamic_cast<ModelContent*>(&content)) {
        show_model(*model);
    } else if (auto* image = dynamic_cast<ImageContent*>(&content)) {
        show_image(*image);
    } else if (auto* text = dynamic_cast<TextContent*>(&content)) {
        show_text(*text);
    }
}

std::string layer_name(const ImageDesc& image, int layer) {
    constexpr std::array faces{"+X", "-X", "+Y", "-Y", "+Z", "-Z"};
    if (image.kind != ImageKind::cube) {
        return std::to_string(layer);
    }
    return image.layers == 6 ? faces.at(layer) : fmt::format("{} of cube {}", faces.at(layer % 6), layer / 6);
}

} // namespace southpaw::tool
