#version 450
layout(binding = 0) uniform Object { mat4 u_modelViewProj; vec4 u_tint; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texcoord;
layout(location = 0) out vec2 uv;
layout(location = 1) flat out vec4 tint;

void main() {
    gl_Position = u_modelViewProj * vec4(position, 1);
    uv = texcoord;
    tint = u_tint;
}
