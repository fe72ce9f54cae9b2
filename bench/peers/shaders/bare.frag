#version 450
layout(binding = 1) uniform sampler2DArray pictures;
layout(location = 0) in vec3 uv;
layout(location = 1) flat in vec4 tint;
layout(location = 0) out vec4 result;

void main() { result = texture(pictures, uv) * tint; }
