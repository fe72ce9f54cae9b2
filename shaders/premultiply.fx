// Copies one level of a texture to a viewport of its size, multiplying colour by alpha if it is straight.

Texture2D Source : register(t0);
int Mip;
int2 Start; // Of the viewport.
bool IsStraight;

// One triangle that covers the viewport.
float4 Cover(uint id : SV_VertexID) : SV_Position {
    return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
}

float4 Premultiply(float4 position : SV_Position) : SV_Target {
    float4 texel = Source.Load(int3(int2(position.xy) - Start, Mip));
    return float4(texel.rgb * (IsStraight ? texel.a : 1), texel.a);
}

technique10 Copy {
    pass {
        SetVertexShader(CompileShader(vs_4_0, Cover()));
        SetPixelShader(CompileShader(ps_4_0, Premultiply()));
    }
}
