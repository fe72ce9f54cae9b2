#version 450
layout(binding = 2) uniform texture2D picture;
layout(binding = 18) uniform sampler smooth_sampler;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in vec4 tint;
layout(location = 0) out vec4 result;

void main() { result = texture(sampler2D(picture, smooth_sampler), uv) * tint; }
