//ps_5_0
Texture2D<float4> t[2] : register(t1);
TextureCubeArray c;
Texture2DMS<float> m;
SamplerState s;
SamplerComparisonState z;
float4 main(float4 p : SV_Position, bool f : SV_IsFrontFace, out float d : SV_Depth) : SV_Target {
    uint w, h;
    t[1].GetDimensions(w, h);
    if (!f) discard;
    d = t[0].SampleCmpLevelZero(z, p.xy, ddx(p.z)) + m.Load(p.xy, 0);
    return t[0].Sample(s, p.xy, int2(1, 0)) + c.SampleLevel(s, p, w) + t[1].Gather(s, p.xy) + t[0][p.xy];
}
