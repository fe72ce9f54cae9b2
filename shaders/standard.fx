// The standard material. Every draw is instanced: the world matrix and the tint come with the vertices.

cbuffer PerView {
    float4x4 ViewProjection;
    float3 Eye;
    float3 ToSun;
    float3 SunColor;
    float3 Ambient;
};

cbuffer PerMaterial {
    float4 Diffuse;
    float3 Specular;
    float SpecularPower;
    float3 Emissive;
    float AlphaCutoff;      // 0 unless the material is cut out, which it stays when it fades.
    float LeastAlpha;       // 1 unless the material is blended: texels and vertices have no say in a fade.
    bool MapIsPremultiplied;
};

Texture2D DiffuseMap;
SamplerState DiffuseSampler;

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
    float4 color : COLOR0;
    float4 world[3] : WORLD; // The columns.
    float4 tint : TINT;
};

// An output that a technique's pixel shader does not read costs nothing: linking removes it.
struct Fragment {
    float4 position : SV_Position;
    float4 color : COLOR0;
    float2 uv : TEXCOORD0;
    float3 normal : NORMAL;
    float3 toEye : TO_EYE;
    float vertexAlpha : VERTEX_ALPHA;
};

static const int Opaque = 0;
static const int CutOut = 1;
static const int Blended = 2;

Fragment Place(Vertex vertex) {
    float4 local = float4(vertex.position, 1);
    float3 world = float3(dot(local, vertex.world[0]), dot(local, vertex.world[1]), dot(local, vertex.world[2]));

    // The cofactors keep normals upright on the surface under any scaling, mirroring included.
    float3 x = vertex.world[0].xyz, y = vertex.world[1].xyz, z = vertex.world[2].xyz;
    float3x3 cofactors = float3x3(cross(y, z), cross(z, x), cross(x, y));

    Fragment fragment;
    fragment.position = mul(float4(world, 1), ViewProjection);
    fragment.color = float4(vertex.color.rgb, max(vertex.color.a, LeastAlpha)) * Diffuse * vertex.tint;
    fragment.vertexAlpha = vertex.color.a;
    fragment.uv = vertex.uv;
    fragment.normal = normalize(mul(cofactors, vertex.normal) * (dot(x, cofactors[0]) < 0 ? -1 : 1));
    fragment.toEye = Eye - world;
    return fragment;
}

// Blinn and Phong's model, with the ambient light a little stronger from above.
float3 Light(float3 albedo, float3 normal, float3 toEye) {
    float facing = saturate(dot(normal, ToSun));
    float highlight = pow(max(dot(normal, normalize(ToSun + toEye)), 1e-6), SpecularPower) * facing;
    float3 ambient = Ambient * (1 + 0.25 * normal.y);
    return albedo * (ambient + SunColor * facing) + Specular * SunColor * highlight + Emissive;
}

float4 Shade(Fragment fragment, bool isFront : SV_IsFrontFace, uniform bool lit, uniform int mode) : SV_Target {
    float4 texel = DiffuseMap.Sample(DiffuseSampler, fragment.uv);
    if (mode != Opaque && MapIsPremultiplied) {
        texel.rgb /= max(texel.a, 1e-6);
    }
    float3 color = texel.rgb * fragment.color.rgb;
    float alpha = max(texel.a, LeastAlpha) * fragment.color.a;
    if (mode != Opaque) {
        clip(texel.a * fragment.vertexAlpha - AlphaCutoff);
    }
    if (lit) {
        color = Light(color, normalize(isFront ? fragment.normal : -fragment.normal), normalize(fragment.toEye));
    }
    return float4(color, mode == Blended ? alpha : 1);
}

VertexShader Placed = CompileShader(vs_4_0, Place());

#define VARIANT(name, lit, mode)                                     \
    technique10 name {                                               \
        pass {                                                       \
            SetVertexShader(Placed);                                 \
            SetPixelShader(CompileShader(ps_4_0, Shade(lit, mode))); \
        }                                                            \
    }

// The renderer counts on this order.
VARIANT(UnlitOpaque, false, Opaque)
VARIANT(UnlitCutOut, false, CutOut)
VARIANT(UnlitBlended, false, Blended)
VARIANT(LitOpaque, true, Opaque)
VARIANT(LitCutOut, true, CutOut)
VARIANT(LitBlended, true, Blended)
