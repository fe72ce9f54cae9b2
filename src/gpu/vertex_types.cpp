#include <southpaw/gpu/vertex_types.hpp>

namespace southpaw {

const VertexLayout& VertexColor::layout() {
    using V = VertexColor;
    static const auto layout = VertexLayout::of<V>({{"POSITION", &V::position}, {"COLOR", &V::color}});
    return layout;
}

const VertexLayout& VertexColorTexture::layout() {
    using V = VertexColorTexture;
    static const auto layout =
        VertexLayout::of<V>({{"POSITION", &V::position}, {"COLOR", &V::color}, {"TEXCOORD", &V::uv}});
    return layout;
}

const VertexLayout& VertexNormalTexture::layout() {
    using V = VertexNormalTexture;
    static const auto layout =
        VertexLayout::of<V>({{"POSITION", &V::position}, {"NORMAL", &V::normal}, {"TEXCOORD", &V::uv}});
    return layout;
}

const VertexLayout& VertexTransformed::layout() {
    using V = VertexTransformed;
    static const auto layout =
        VertexLayout::of<V>({{"POSITIONT", &V::position}, {"COLOR", &V::color}, {"TEXCOORD", &V::uv}});
    return layout;
}

} // namespace southpaw
