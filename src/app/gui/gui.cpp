#include "app/gui/gui_input.hpp"
#include "app/gui/gui_renderer.hpp"
#include "app/units.hpp"

#include <southpaw/app/gui.hpp>
#include <southpaw/app/window.hpp>

#include <imgui.h>
#include <imgui_internal.h>

#include <cstdarg>
#include <cstdio>

namespace southpaw {

namespace {

ImGuiContext* create_current_context() {
    ImGuiContext* context = ImGui::CreateContext();
    ImGui::SetCurrentContext(context);
    return context;
}

void keep_first_fault(void* kept, const char* format, ...) {
    std::array<char, 256> text{};
    std::va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(text.data(), text.size(), format, arguments);
    va_end(arguments);
    if (auto& fault = *static_cast<std::string*>(kept); fault.empty()) {
        fault = text.data();
    }
}

/// Closes whatever the program has left open, at which ImGui would abort. Returns the first such fault.
std::string close_what_is_open() {
    std::string fault;
    ImGui::ErrorCheckEndFrameRecover(keep_first_fault, &fault);
    return fault;
}

} // namespace

struct Gui::Impl {
    Impl(Device& device, Window* clipboard_window) : renderer(device), window(clipboard_window) {}

    std::unique_ptr<ImGuiContext, decltype(&ImGui::DestroyContext)> context{create_current_context(),
                                                                            ImGui::DestroyContext};
    app::GuiInput input{context->IO};
    app::GuiRenderer renderer;
    Window* window;
    std::string pasted; ///< ImGui borrows it.
};

Gui::Gui(Device& device, Window* window) : impl_(std::make_unique<Impl>(device, window)) {
    ImGuiIO& io = impl_->context->IO;
    io.IniFilename = nullptr;
    io.BackendPlatformName = io.BackendRendererName = "Southpaw";
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    if (window != nullptr) {
        io.ClipboardUserData = impl_.get();
        io.SetClipboardTextFn = [](void* impl, const char* text) {
            static_cast<Impl*>(impl)->window->set_clipboard(text);
        };
        io.GetClipboardTextFn = [](void* data) {
            Impl& impl = *static_cast<Impl*>(data);
            impl.pasted = impl.window->clipboard();
            return impl.pasted.c_str();
        };
    }
}

Gui::~Gui() = default;

void Gui::make_current() const {
    ImGui::SetCurrentContext(impl_->context.get());
}

void Gui::begin_frame(Size pixels, float scale, float delta, std::span<const InputEvent> events) {
    app::check_scale(scale);
    app::check_window_size(pixels);
    make_current();
    if (impl_->context->WithinFrameScope) { // The last was never drawn.
        close_what_is_open();
        ImGui::EndFrame();
    }
    ImGuiIO& io = impl_->context->IO;
    const Size units = app::to_units(pixels, scale);
    io.DisplaySize = {static_cast<float>(units.width), static_cast<float>(units.height)};
    io.DisplayFramebufferScale = {scale, scale};
    io.DeltaTime = delta > 0 ? delta : 1.0F / 60;
    impl_->renderer.begin_frame(io, scale);
    impl_->input.feed(events);
    ImGui::NewFrame();
}

bool Gui::takes(const InputEvent& event) {
    return impl_->input.takes(event);
}

void* Gui::texture_id(const Texture& texture) {
    return impl_->renderer.texture_id(texture);
}

void Gui::draw(const RenderTarget& target) {
    if (!impl_->context->WithinFrameScope) {
        misuse("Gui::draw needs a begin_frame before it");
    }
    make_current();
    const std::string fault = close_what_is_open();
    ImGui::Render();
    if (!fault.empty()) {
        misuse("ImGui's calls do not pair up. {}", printable(fault));
    }
    impl_->renderer.draw(*ImGui::GetDrawData(), target);
}

} // namespace southpaw
