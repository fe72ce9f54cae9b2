// Copies one level of a texture to a target of its size, multiplying colour by alpha.

Texture2D Source : register(t0);
int Mip;

// One triangle that covers the target.
float4 Cover(uint id : SV_VertexID) : SV_Position {
    return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
}

float4 Premultiply(float4 position : SV_Position) : SV_Target {
    float4 texel = Source.Load(int3(position.xy, Mip));
    return float4(texel.rgb * texel.a, texel.a);
}

technique10 Copy {
    pass {
        SetVertexShader(CompileShader(vs_4_0, Cover()));
        SetPixelShader(CompileShader(ps_4_0, Premultiply()));
    }
}
