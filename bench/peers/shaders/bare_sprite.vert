#version 450
struct Sprite { vec2 center; float rotation; uint tint; uvec2 source; uint layer; uint unused; };
layout(std430, binding = 0) readonly buffer Sprites { Sprite sprites[]; };
layout(push_constant) uniform Frame { vec2 to_clip; vec2 to_uv; };
layout(location = 0) out vec3 uv;
layout(location = 1) flat out vec4 tint;

void main() {
    Sprite sprite = sprites[gl_VertexIndex >> 2];
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1);
    vec2 start = vec2(sprite.source.x & 0xFFFF, sprite.source.x >> 16);
    vec2 size = vec2(sprite.source.y & 0xFFFF, sprite.source.y >> 16);
    vec2 arm = (corner - 0.5) * size;
    vec2 turn = sprite.rotation == 0 ? vec2(1, 0) : vec2(cos(sprite.rotation), sin(sprite.rotation));
    gl_Position = vec4((sprite.center + arm.x * turn + arm.y * vec2(-turn.y, turn.x)) * to_clip - 1, 0, 1);
    uv = vec3((start + corner * size) * to_uv, sprite.layer);
    tint = unpackUnorm4x8(sprite.tint);
}
