//cs_5_0
struct E { float3 p; uint n; };
RWStructuredBuffer<E> e;
AppendStructuredBuffer<uint> a;
RWByteAddressBuffer b;
RWTexture2D<float4> t;
groupshared uint g[8];
[numthreads(8, 1, 1)] void main(uint3 i : SV_DispatchThreadID, uint k : SV_GroupIndex) {
    InterlockedAdd(g[k], e[i.x].n);
    GroupMemoryBarrierWithGroupSync();
    a.Append(countbits(g[0]));
    b.Store2(4 * k, b.Load2(0));
    t[i.xy] = normalize(e[k].p).xyzz;
}
