// Makes a square of each point. It follows any vertex shader, so macros list what passes through it:
// COPIED and SPRITE_COORDINATES each call their argument with some semantics.

#define DECLARE(semantic) float4 Member##semantic : semantic;
#define COPY(semantic) corner.Member##semantic = centre.Member##semantic;
#define SPAN(semantic) corner.Member##semantic = float4(0.5 + side * Southpaw::PointCorner.zw, 0, 1);

struct Centre {
    float4 position : SV_Position;
    COPIED(DECLARE)
#if SIZES_POINTS
    float size : PSIZE;
#endif
#if CLIPS
    float3 clipDistances[2] : SV_ClipDistance;
#endif
};

struct Corner {
    float4 position : SV_Position;
    COPIED(DECLARE)
    SPRITE_COORDINATES(DECLARE)
};

[maxvertexcount(4)]
void Expand(point Centre centres[1], inout TriangleStream<Corner> corners) {
    Centre centre = centres[0];
#if CLIPS
    if (any(centre.clipDistances[0] < 0) || any(centre.clipDistances[1] < 0)) {
        return;
    }
#endif
#if SIZES_POINTS
    float size = centre.size;
#else
    float size = Southpaw::PointSize.x;
#endif
    size = min(max(size, Southpaw::PointSize.y), Southpaw::PointSize.z);

    [unroll] for (int i = 0; i < 4; ++i) {
        float2 side = float2((i & 1) != 0 ? -1 : 1, (i & 2) != 0 ? -1 : 1);
        Corner corner;
        corner.position = centre.position;
        corner.position.xy += side * Southpaw::PointCorner.xy * (size * centre.position.w);
        COPIED(COPY)
        SPRITE_COORDINATES(SPAN)
        corners.Append(corner);
    }
}
