#include "viewer/overlays.hpp"

#include "subject/image_content.hpp"
#include "viewer/content_panel.hpp"
#include "viewer/look.hpp"

#include <fmt/core.h>

#include <cmath>

namespace southpaw::tool {

namespace {

void show_clock(ViewOptions& options) {
    if (ImGui::Button(options.playing ? "Pause###play" : "Play###play", {60, 0})) {
        options.playing = !options.playing;
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(84);
    double time = options.shot.time;
    if (ImGui::DragScalar("##time", ImGuiDataType_Double, &time, 0.01F, nullptr, nullptr, "%.2f s") &&
        std::isfinite(time)) {
        options.shot.time = time;
    }
    options.playing = options.playing && !ImGui::IsItemActive();
    look::tooltip("Drag to move through time");
}

void show_warnings(const std::vector<std::string>& warnings) {
    if (warnings.empty()) {
        return;
    }
    ImGui::SameLine(0, 16);
    ImGui::PushStyleColor(ImGuiCol_Text, look::warning);
    const bool is_clicked = ImGui::Button(
        fmt::format("{} warning{}###count", warnings.size(), warnings.size() == 1 ? "" : "s").c_str());
    ImGui::PopStyleColor();
    if (is_clicked) {
        ImGui::OpenPopup("warnings");
    }
    const ImVec2 room = ImGui::GetWindowPos();
    const float width = std::max(ImGui::GetWindowWidth() - 20, 1.0F);
    ImGui::SetNextWindowPos({room.x + 10, room.y - 10}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(room.y / 2, 1.0F)});
    if (ImGui::BeginPopup("warnings")) {
        for (const std::string& warning : warnings) {
            look::wrapped(warning, look::warning);
        }
        ImGui::EndPopup();
    }
}

std::string describe_pointer(const ImageContent& image, Vec2 pixel) {
    std::string text = fmt::format("{:.0f}%", image.magnification() * 100);
    if (const std::optional<Texel> texel = image.texel_at(pixel)) {
        const Rgba8 color = texel->color;
        text += fmt::format("     {}, {}{}     R {}  G {}  B {}  A {}", texel->x, texel->y,
                            image.layer_count() > 1 ? " of " + layer_name(image.desc(), texel->layer) : "",
                            color.r, color.g, color.b, color.a);
    }
    return text;
}

} // namespace

void show_errors(App& app, Document& document, const RectF& area) {
    constexpr float margin = 12;
    constexpr std::size_t most_shown = 20'000;
    const std::vector<std::string> errors = document.errors();
    if (errors.empty()) {
        return;
    }
    std::string all;
    for (const std::string& error : errors) {
        all += error + "\n";
    }
    const float width = std::max(area.width - 2 * margin, 1.0F);
    ImGui::SetNextWindowPos({area.x + margin, area.y + margin});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(area.height * 0.45F, 1.0F)});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, {0.17F, 0.04F, 0.05F, 0.94F});
    ImGui::PushStyleColor(ImGuiCol_Button, {1, 1, 1, 0.12F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 5);
    ImGui::Begin("Errors", nullptr, look::fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
    if (ImGui::Button("Copy")) {
        app.set_clipboard(all);
    }
    ImGui::SameLine();
    if (ImGui::Button("Dismiss")) {
        document.dismiss_errors();
    }
    ImGui::SameLine();
    look::text("This is the last good picture. Mend the file and save it.", look::error);
    ImGui::PushFont(look::code_font());
    look::wrapped(std::string_view(all).substr(0, most_shown), ImGui::GetStyleColorVec4(ImGuiCol_Text));
    ImGui::PopFont();
    ImGui::End();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
}

void StatusBar::measure(const Frame& frame, const FrameStats& picture) {
    sums_.frame_ms += frame.stats().frame_ms;
    sums_.cpu_ms += picture.cpu_ms;
    sums_.gpu_ms = sums_.gpu_ms.value_or(0) + picture.gpu_ms.value_or(0);
    ++frames_;
    if (sums_.frame_ms < 500) {
        return;
    }
    figures_ = fmt::format("{} draw{}     {} triangles     CPU {:.2f} ms{}     {:.0f} fps", picture.draws,
                           picture.draws == 1 ? "" : "s", picture.triangles, sums_.cpu_ms / frames_,
                           picture.gpu_ms ? fmt::format("     GPU {:.2f} ms", *sums_.gpu_ms / frames_) : "",
                           frames_ * 1000 / sums_.frame_ms);
    sums_ = {};
    frames_ = 0;
}

void StatusBar::show(const Frame& frame, const Document& document, ViewOptions& options, const RectF& area) {
    measure(frame, document.stats());
    ImGui::SetNextWindowPos({area.x, area.y + area.height});
    ImGui::SetNextWindowSize({area.width, height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 6});
    ImGui::Begin("Status", nullptr,
                 look::fixed_window | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const auto* image = dynamic_cast<const ImageContent*>(document.subject().content.get());
    ImGui::AlignTextToFramePadding();
    if (image == nullptr || document.subject().effect) {
        show_clock(options);
    } else {
        look::text(describe_pointer(*image, (frame.mouse().position - area.position()) * frame.scale()));
    }
    show_warnings(document.warnings());
    news_seconds_ -= frame.delta();
    if (news_seconds_ > 0) {
        ImGui::SameLine(0, 16);
        look::text(news_, {look::accent.x, look::accent.y, look::accent.z, std::min(news_seconds_, 1.0F)});
    }
    ImGui::SameLine(0, 16);
    if (const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(figures_.c_str()).x;
        spare > 0) {
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare);
    }
    look::text(figures_, look::dim);
    ImGui::End();
    ImGui::PopStyleVar();
}

} // namespace southpaw::tool
