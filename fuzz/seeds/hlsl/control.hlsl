//vs_4_0
namespace N { typedef float3x2 M; static const int k[2] = { 1, 2 }; }
struct S { float a[3]; N::M m; };
S u;
void f(inout float x, out int y) { y = x; if (x > 1) return; x *= 2; }
float4 main(float4 p : POSITION, int n : N) : SV_Position {
    S s = u;
    [loop] while (n < 9) { f(s.a[n], n); if (n & 1) continue; else if (n == 4) break; }
    switch (n) { case 1: p.yx = s.m[n]; break; default: p -= s.m._m01; }
    [unroll] do p = p.x ? -p : N::k[n]; while (false);
    return float4(mul(p.xyz, s.m), n % 3, asfloat(n >> 1));
}
