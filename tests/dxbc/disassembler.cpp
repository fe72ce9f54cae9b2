#include "blob.hpp"

#include <d3dcompiler.h>

namespace southpaw::test::dxbc {

void check_disassembly(Span container) {
    ID3DBlob* text = nullptr;
    need(SUCCEEDED(D3DDisassemble(container.data(), container.size_bytes(), 0, nullptr, &text)),
         "D3DDisassemble takes it");
    text->Release();
}

} // namespace southpaw::test::dxbc
