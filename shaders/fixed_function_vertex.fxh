// Transforms, lighting and texture coordinates.

struct CoordinateKey {
    int source;
    int set;
    int size;  // How many components the source has; 0 if the vertices lack the set.
    int count; // How many the transform gives; 0 if there is none.
};

struct VertexKey {
    bool pretransformed;
    bool hasNormal;
    bool hasColor[2];
    bool hasPointSize;
    bool lit;
    bool specular;
    bool localViewer;
    bool normalizeNormals;
    int sources[4]; // Of the material's colours.
    int lightCounts[3]; // By type. The lights are sorted so.
    int fog;
    bool fogByRange;
    bool clipped;
    bool scalesPoints;
    CoordinateKey coordinates[8];
};

static const VertexKey Key = {KEY};

static const int Diffuse = 0, Ambient = 1, Specular = 2, Emissive = 3;
static const int FromMaterial = 0, FromColor0 = 1, FromColor1 = 2;
static const int FromVertex = 0, FromNormal = 1, FromPosition = 2, FromReflection = 3, FromSphereMap = 4;

cbuffer PerObject : register(b11) {
    row_major float4x4 WorldView;
    float4 UnlitTint;
    float4 Material[4];
    row_major float3x3 NormalToView;
    float Power;
};

cbuffer PerScene : register(b12) {
    row_major float4x4 Projection; // For pretransformed vertices, it undoes the viewport.
    float4 GlobalAmbient;
    float3 PointScale;
    float ViewportHeight;
    Southpaw::Light Lights[8];
    row_major float4x4 TextureTransforms[8];
};

// Only what the key asks for is read.
struct Vertex {
    float4 position : POSITION;
    float4 onScreen : POSITIONT;
    float3 normal : NORMAL;
    float4 colors[2] : COLOR;
    float pointSize : PSIZE;
    float4 coordinates[8] : TEXCOORD;
};

// Linking removes those that the next stage does not read.
struct Placed {
    float4 position : SV_Position;
    float4 colors[2] : COLOR;
    float4 coordinates[8] : TEXCOORD;
    float visibility : FOG;
#if SIZES_POINTS
    float pointSize : PSIZE;
#endif
#if CLIPS
    float3 clipDistances[2] : SV_ClipDistance;
#endif
};

float4 MaterialColor(int which, float4 colors[2]) {
    switch (Key.sources[which]) {
    case FromMaterial: return Material[which];
    case FromColor0: return colors[0];
    case FromColor1: return colors[1];
    default: return Material[which] * colors[0];
    }
}

void Illuminate(inout float4 colors[2], float3 position, float3 normal, float3 toEye) {
    Southpaw::Illumination sum = {GlobalAmbient.rgb, 0, 0, 0, 0, 0, 0, 0};
    int next = 0;
    [unroll] for (int type = 1; type <= 3; ++type) {
        [unroll] for (int i = 0; i < Key.lightCounts[type - 1]; ++i) {
            Southpaw::AddLight(sum, Lights[next++], type, position, normal, toEye, Power);
        }
    }
    float4 diffuse = MaterialColor(Diffuse, colors);
    diffuse.rgb = diffuse.rgb * sum.diffuse + MaterialColor(Ambient, colors).rgb * sum.ambient +
                  MaterialColor(Emissive, colors).rgb;
    colors[1] = Key.specular ? MaterialColor(Specular, colors) * sum.specular : 0;
    colors[0] = diffuse;
}

float4 SourceCoordinates(CoordinateKey key, Vertex vertex, float3 position, float3 normal, float3 toEye) {
    float3 reflection = reflect(-toEye, normal);
    switch (key.source) {
    case FromNormal: return float4(normal, 1);
    case FromPosition: return float4(position, 1);
    case FromReflection: return float4(reflection, 1);
    case FromSphereMap: return float4(Southpaw::Unit(reflection + float3(0, 0, 1)).xy / 2 + 0.5, 0, 1);
    default: return key.size > 0 ? vertex.coordinates[key.set] : float4(0, 0, 0, 1);
    }
}

float4 Transformed(CoordinateKey key, float4 given, float4x4 transform) {
    const int4 component = {0, 1, 2, 3};
    int size = key.size > 0 ? key.size : 2;
    float4 padded = component < size ? given : float4(component == size);
    return component < key.count ? mul(padded, transform) : float4(0, 0, 0, 1);
}

Placed Place(Vertex vertex) {
    Placed placed;
    float4 position = 0;
    if (Key.pretransformed) {
        float w = vertex.onScreen.w == 0 ? 1 : 1 / vertex.onScreen.w;
        placed.position = mul(float4(vertex.onScreen.xyz, 1), Projection) * w;
    } else {
        position = mul(vertex.position, WorldView);
        placed.position = mul(position, Projection);
    }
    float3 normal = Key.hasNormal ? mul(vertex.normal, NormalToView) : 0;
    normal = Key.normalizeNormals ? Southpaw::Unit(normal) : normal;
    float3 toEye = Key.localViewer ? Southpaw::Unit(-position.xyz) : float3(0, 0, -1);
    float range = length(position.xyz);

    float4 colors[2] = {Key.hasColor[0] ? vertex.colors[0] : float4(1, 1, 1, 1),
                        Key.hasColor[1] ? vertex.colors[1] : float4(0, 0, 0, 0)};
    if (Key.fog == Southpaw::NoFog || Key.fog == Southpaw::SuppliedFog) {
        placed.visibility = Key.hasColor[1] ? colors[1].a : 1;
    } else {
        placed.visibility = Southpaw::Visibility(Southpaw::Fog, Key.fog, Key.fogByRange ? range : abs(position.z));
    }
    if (Key.lit) {
        Illuminate(colors, position.xyz, normal, toEye);
    } else {
        colors[0] *= UnlitTint;
    }
    placed.colors[0] = saturate(colors[0]);
    placed.colors[1] = saturate(colors[1]);

    [unroll] for (int stage = 0; stage < 8; ++stage) {
        CoordinateKey key = Key.coordinates[stage];
        float4 given = SourceCoordinates(key, vertex, position.xyz, normal, toEye);
        placed.coordinates[stage] = key.count > 0 ? Transformed(key, given, TextureTransforms[stage]) : given;
    }
#if SIZES_POINTS
    placed.pointSize = Key.hasPointSize ? vertex.pointSize : Southpaw::PointSize.x;
    if (Key.scalesPoints) {
        placed.pointSize *= ViewportHeight * rsqrt(dot(PointScale, float3(1, range, range * range)));
    }
#endif
#if CLIPS
    placed.clipDistances[0] = Southpaw::ClipDistances(position, 0);
    placed.clipDistances[1] = Southpaw::ClipDistances(position, 3);
#endif
    return placed;
}
