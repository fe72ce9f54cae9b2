#include "assets/font/directwrite.hpp"
#include "render/text/line_breaker.hpp"

#include <span>

namespace southpaw::render {

namespace {

constexpr char32_t first_supplementary = 0x10000;

/// A COM object on the stack, which has no use for a count of references.
template <class Interface>
class Local : public Interface {
public:
    HRESULT STDMETHODCALLTYPE QueryInterface(REFIID id, void** object) noexcept override {
        *object = id == __uuidof(Interface) || id == __uuidof(IUnknown) ? this : nullptr;
        return *object != nullptr ? S_OK : E_NOINTERFACE;
    }
    ULONG STDMETHODCALLTYPE AddRef() noexcept override { return 1; }
    ULONG STDMETHODCALLTYPE Release() noexcept override { return 1; }
};

class TextSource final : public Local<IDWriteTextAnalysisSource> {
public:
    explicit TextSource(std::u16string_view text)
        : text_(reinterpret_cast<const WCHAR*>(text.data())), size_(static_cast<UINT32>(text.size())) {}

    HRESULT STDMETHODCALLTYPE GetTextAtPosition(UINT32 at, const WCHAR** text,
                                                UINT32* size) noexcept override {
        *text = at < size_ ? text_ + at : nullptr;
        *size = size_from(at);
        return S_OK;
    }
    HRESULT STDMETHODCALLTYPE GetTextBeforePosition(UINT32 at, const WCHAR** text,
                                                    UINT32* size) noexcept override {
        *size = at <= size_ ? at : 0;
        *text = *size > 0 ? text_ : nullptr;
        return S_OK;
    }
    DWRITE_READING_DIRECTION STDMETHODCALLTYPE GetParagraphReadingDirection() noexcept override {
        return DWRITE_READING_DIRECTION_LEFT_TO_RIGHT;
    }
    HRESULT STDMETHODCALLTYPE GetLocaleName(UINT32 at, UINT32* size, const WCHAR** name) noexcept override {
        *size = size_from(at);
        *name = L"";
        return S_OK;
    }
    HRESULT STDMETHODCALLTYPE GetNumberSubstitution(UINT32 at, UINT32* size,
                                                    IDWriteNumberSubstitution** digits) noexcept override {
        *size = size_from(at);
        *digits = nullptr;
        return S_OK;
    }

private:
    UINT32 size_from(UINT32 at) const { return at < size_ ? size_ - at : 0; }

    const WCHAR* text_;
    UINT32 size_;
};

/// Notes for each UTF-16 unit whether a line may end after it.
class BreakSink final : public Local<IDWriteTextAnalysisSink> {
public:
    explicit BreakSink(std::span<char> may_break) : may_break_(may_break) {}

    HRESULT STDMETHODCALLTYPE SetLineBreakpoints(UINT32 at, UINT32 size,
                                                 const DWRITE_LINE_BREAKPOINT* points) noexcept override {
        for (const DWRITE_LINE_BREAKPOINT& point : std::span(points, size)) {
            may_break_[at++] =
                static_cast<char>(point.breakConditionAfter == DWRITE_BREAK_CONDITION_CAN_BREAK ||
                                  point.breakConditionAfter == DWRITE_BREAK_CONDITION_MUST_BREAK);
        }
        return S_OK;
    }

    // Other analyses call these.
    HRESULT STDMETHODCALLTYPE SetScriptAnalysis(UINT32, UINT32,
                                                const DWRITE_SCRIPT_ANALYSIS*) noexcept override {
        return E_NOTIMPL;
    }
    HRESULT STDMETHODCALLTYPE SetBidiLevel(UINT32, UINT32, UINT8, UINT8) noexcept override {
        return E_NOTIMPL;
    }
    HRESULT STDMETHODCALLTYPE SetNumberSubstitution(UINT32, UINT32,
                                                    IDWriteNumberSubstitution*) noexcept override {
        return E_NOTIMPL;
    }

private:
    std::span<char> may_break_;
};

} // namespace

void LineBreaker::analyze(std::u32string_view codes) {
    namespace directwrite = assets::directwrite;
    utf16_.clear();
    for (const char32_t code : codes) {
        if (code >= first_supplementary) {
            utf16_ += static_cast<char16_t>(0xD800 + ((code - first_supplementary) >> 10));
        }
        utf16_ += static_cast<char16_t>(code >= first_supplementary ? 0xDC00 + (code & 0x3FF) : code);
    }
    may_break_.assign(utf16_.size(), 0);

    directwrite::ComPtr<IDWriteTextAnalyzer> analyzer;
    directwrite::check(directwrite::factory()->CreateTextAnalyzer(&analyzer), "find line breaks");
    TextSource source(utf16_);
    BreakSink sink(may_break_);
    directwrite::check(
        analyzer->AnalyzeLineBreakpoints(&source, 0, static_cast<UINT32>(utf16_.size()), &sink),
        "find line breaks");

    // A character takes the verdict of its last unit.
    for (std::size_t index = 0, end = 0; index < codes.size(); ++index) {
        end += codes[index] >= first_supplementary ? 2 : 1;
        may_break_[index] = may_break_[end - 1];
    }
}

} // namespace southpaw::render
