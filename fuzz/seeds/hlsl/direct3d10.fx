cbuffer B : register(b1) { float4 c : packoffset(c1); };
struct V { float4 p : SV_Position; nointerpolation uint i : I; };
BlendState b { BlendEnable[0] = true; };
V v(uint i : SV_VertexID) { V o = { c, i }; return o; }
[maxvertexcount(3)] void g(triangle V a[3], inout TriangleStream<V> s) { for (int i = 0; i < 3; ++i) s.Append(a[i]); s.RestartStrip(); }
technique10 T { pass { SetVertexShader(CompileShader(vs_4_0, v())); SetGeometryShader(CompileShader(gs_4_0, g())); SetBlendState(b, c, 0xFFFFFFFF); } }
