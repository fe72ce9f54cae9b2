// A scene's lines. Each instance is a strip of four corners, as wide on the screen at one end as at the other.

float4x4 View;
float4x4 Projection;
float2 HalfSize; // Of the target, in pixels.
float Near;

struct Corner {
    float4 position : SV_Position;
    nointerpolation float4 color : COLOR0;
};

// In clip space. The part of a line behind the near plane has no place on the screen, so it is cut off first.
float4 PlaceEnd(float3 end, float3 other, float width) {
    if (end.z < Near) {
        end = float3(lerp(end.xy, other.xy, (Near - end.z) / (other.z - end.z)), Near);
    }
    float4 placed = mul(float4(end, 1), Projection);

    // It counts as nearer by twice its width, so that a line that lies on a surface shows.
    float lift = 2 * width * placed.w / (Projection[1][1] * HalfSize.y);
    float4 lifted = mul(float4(end.xy, max(end.z - lift, Near), 1), Projection);
    placed.z = max(lifted.z / lifted.w, 0) * placed.w;
    return placed;
}

Corner PlaceCorner(float3 from : FROM, float3 to : TO, float width : WIDTH, float4 color : COLOR0,
                   uint id : SV_VertexID) {
    float3 a = mul(float4(from, 1), View).xyz;
    float3 b = mul(float4(to, 1), View).xyz;
    Corner corner;
    corner.position = float4(0, 0, -1, 1); // Out of sight.
    corner.color = color;
    if (max(a.z, b.z) > Near) {
        float4 start = PlaceEnd(a, b, width);
        float4 end = PlaceEnd(b, a, width);
        float2 along = (end.xy / end.w - start.xy / start.w) * HalfSize;
        float2 across = float2(-along.y, along.x) / max(length(along), 1e-6) * (id % 2 - 0.5) * width;
        corner.position = id < 2 ? start : end;
        corner.position.xy += across / HalfSize * corner.position.w;
    }
    return corner;
}

float4 Shade(Corner corner) : SV_Target {
    return corner.color;
}

technique10 Lines {
    pass {
        SetVertexShader(CompileShader(vs_4_0, PlaceCorner()));
        SetPixelShader(CompileShader(ps_4_0, Shade()));
    }
}
