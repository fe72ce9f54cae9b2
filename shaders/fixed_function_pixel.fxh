// The texture stages. Operations and arguments have Direct3D's numbers.

static const int Disable = 1, SelectArg1 = 2, SelectArg2 = 3, Modulate = 4, Modulate2X = 5, Modulate4X = 6, Add = 7,
                 AddSigned = 8, AddSigned2X = 9, Subtract = 10, AddSmooth = 11, BlendDiffuseAlpha = 12,
                 BlendTextureAlpha = 13, BlendFactorAlpha = 14, BlendTextureAlphaPM = 15, BlendCurrentAlpha = 16,
                 Premodulate = 17, ModulateAlphaAddColor = 18, ModulateColorAddAlpha = 19,
                 ModulateInvAlphaAddColor = 20, ModulateInvColorAddAlpha = 21, BumpEnvMap = 22,
                 BumpEnvMapLuminance = 23, DotProduct3 = 24, MultiplyAdd = 25, Lerp = 26;

static const int Diffuse = 0, Current = 1, Texel = 2, Factor = 3, Specular = 4, Temp = 5, Constant = 6;
static const int RegisterMask = 15, Complement = 16, AlphaReplicate = 32;

static const int NoTexture = 0, FlatTexture = 1, CubeTexture = 2, VolumeTexture = 3;

struct Combiner {
    int op;
    int arg1;
    int arg2;
    int arg0;
};

struct StageKey {
    Combiner color;
    Combiner alpha;
    int result;
    int textureKind;
    int divisor; // The coordinate, from 1, that divides the others; or 0.
};

struct PixelKey {
    Southpaw::FinishKey finish;
    bool addsSpecular;
    int stageCount;
    StageKey stages[8];
};

static const PixelKey Key = {KEY};

sampler Samplers[8] : register(s0);

struct Fragment {
    float4 position : SV_Position;
    SHADING float4 colors[2] : COLOR;
    float4 coordinates[8] : TEXCOORD;
    float visibility : FOG;
};

float4 Fetch(int stage, float4 coordinates, float2 bump) {
    StageKey key = Key.stages[stage];
    if (key.divisor > 0) {
        const int4 component = {1, 2, 3, 4};
        coordinates = component < key.divisor ? coordinates / coordinates[key.divisor - 1] : 0;
    }
    coordinates.xy += bump;
    switch (key.textureKind) {
    case FlatTexture: return tex2D(Samplers[stage], coordinates.xy);
    case CubeTexture: return texCUBE(Samplers[stage], coordinates.xyz);
    case VolumeTexture: return tex3D(Samplers[stage], coordinates.xyz);
    default: return 1;
    }
}

float4 Argument(int argument, float4 registers[7]) {
    float4 value = registers[argument & RegisterMask];
    value = (argument & AlphaReplicate) != 0 ? value.aaaa : value;
    return (argument & Complement) != 0 ? 1 - value : value;
}

float4 Combine(Combiner how, float4 registers[7]) {
    float4 a = Argument(how.arg1, registers);
    float4 b = Argument(how.arg2, registers);
    float4 c = Argument(how.arg0, registers);
    switch (how.op) {
    case SelectArg2: return b;
    case Modulate: return a * b;
    case Modulate2X: return a * b * 2;
    case Modulate4X: return a * b * 4;
    case Add: return a + b;
    case AddSigned: return a + b - 0.5;
    case AddSigned2X: return (a + b - 0.5) * 2;
    case Subtract: return a - b;
    case AddSmooth: return a + b * (1 - a);
    case BlendDiffuseAlpha: return lerp(b, a, registers[Diffuse].a);
    case BlendTextureAlpha: return lerp(b, a, registers[Texel].a);
    case BlendFactorAlpha: return lerp(b, a, registers[Factor].a);
    case BlendTextureAlphaPM: return a + b * (1 - registers[Texel].a);
    case BlendCurrentAlpha: return lerp(b, a, registers[Current].a);
    case ModulateAlphaAddColor: return a + a.a * b;
    case ModulateColorAddAlpha: return a * b + a.a;
    case ModulateInvAlphaAddColor: return a + (1 - a.a) * b;
    case ModulateInvColorAddAlpha: return (1 - a) * b + a.a;
    case DotProduct3: return 4 * dot(a.rgb - 0.5, b.rgb - 0.5);
    case MultiplyAdd: return c + a * b;
    case Lerp: return lerp(b, a, c);
    default: return a;
    }
}

float4 Shade(Fragment fragment) : COLOR {
    float4 registers[7];
    registers[Diffuse] = registers[Current] = saturate(fragment.colors[0]);
    registers[Specular] = saturate(fragment.colors[1]);
    registers[Factor] = Southpaw::TextureFactor;
    registers[Temp] = 0;

    // What a stage asks of the next one's texture.
    float2 bump = 0;
    float luminance = 1;
    bool4 premodulates = false;

    [unroll] for (int stage = 0; stage < Key.stageCount; ++stage) {
        StageKey key = Key.stages[stage];
        Southpaw::StageNumbers numbers = Southpaw::Stages[stage];
        float4 texel = Fetch(stage, fragment.coordinates[stage], bump) * luminance;
        registers[Texel] = texel;
        registers[Constant] = numbers.constant;

        bool bumps = key.color.op == BumpEnvMap || key.color.op == BumpEnvMapLuminance;
        if (!bumps) {
            float4 inputs[7] = registers;
            inputs[Current] *= premodulates ? texel : 1;
            float4 color = Combine(key.color, inputs);
            color.a = key.color.op == DotProduct3 ? color.a : Combine(key.alpha, inputs).a;
            registers[key.result] = saturate(color);
        }
        bump = bumps ? texel.x * numbers.bumpMatrix.xy + texel.y * numbers.bumpMatrix.zw : 0;
        float brightness = saturate(texel.z * numbers.luminance.x + numbers.luminance.y);
        luminance = key.color.op == BumpEnvMapLuminance ? brightness : 1;
        premodulates = int4(key.color.op.xxx, key.alpha.op) == Premodulate;
    }

    float4 color = registers[Current];
    if (Key.addsSpecular) {
        color.rgb = saturate(color.rgb + registers[Specular].rgb);
    }
    return Southpaw::Finish(Key.finish, color, fragment.position, fragment.visibility);
}
