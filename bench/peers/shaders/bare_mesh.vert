#version 450
struct Instance { mat3x4 world; vec4 color; };
layout(std430, binding = 0) readonly buffer Instances { Instance instances[]; };
layout(push_constant) uniform Frame { mat4 view_projection; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texcoord;
layout(location = 0) out vec3 uv;
layout(location = 1) flat out vec4 tint;

void main() {
    Instance instance = instances[gl_InstanceIndex];
    gl_Position = view_projection * vec4(vec4(position, 1) * instance.world, 1);
    uv = vec3(texcoord, 0);
    tint = instance.color;
}
