texture t < string Name = "a.png"; >;
sampler s = sampler_state { Texture = <t>; MinFilter = Linear; };
int n = 1;
float4 v(float4 p : POSITION, out float2 uv : TEXCOORD) : POSITION { uv = p.xy; return lit(p.x, p.y, 2); }
float4 p(float2 uv : TEXCOORD, uniform float k) : COLOR { clip(uv); return tex2D(s, uv) * k; }
PixelShader a[] = { compile ps_2_0 p(1), compile ps_3_0 p(n) };
technique T { pass P { VertexShader = compile vs_1_1 v(); PixelShader = (a[n]); ZEnable = (n < 2); ColorOp[0] = Modulate; } }
