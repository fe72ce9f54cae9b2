#include "shader_values/value_test.hpp"

#include <fmt/format.h>

namespace southpaw::test {
namespace {

using Language = ValueTest;

const Setting common{R"(
    #define V float4($1.0, $2.0, $3.0, $4.0)
    #define M float3x3($11, $12, $13, $21, $22, $23, $31, $32, $33)
    struct Pair { int whole; float2 parts; };
    struct Nest { Pair pairs[2]; bool flag; float2x2 grid; };
    struct Counter { int count; int next() { return ++count; } };
    typedef float2 Line[2];
    int kind(bool x) { return 1; }    int kind(int x) { return 2; }
    int kind(uint x) { return 3; }    int kind(float x) { return 4; }
    int width(float x) { return 1; }  int width(float2 x) { return 2; }  int width(float3 x) { return 3; }
    int width(float2x2 x) { return 22; }  int width(Pair x) { return 9; }
    int pick(float2 x, int y) { return 1; }  int pick(float2 x, float y) { return 2; }
    int whole(int x) { return x; }
    float2 narrowed(float4 x) { return x; }
    float defaults(float a, float b = 2, int2 c = int2(3, 4)) { return a * 100 + b * 10 + c.y; }
    float changes_copy(float x) { x += 1; return x; }
    void give(out float x, float value) { x = value; }
    void give2(out float2 x) { x = float2(7.5, 8.5); }
    void exchange(inout float a, inout float b) { float kept = a; a = b; b = kept; }
    void add_twice(inout float sum, float x) { sum += x; sum += x; }
    void fill(out float list[3], inout Pair pair) { list[0] = 1; list[1] = 2; list[2] = pair.whole++; }
    int bump(inout int x) { return ++x; }
    float early(float x, out float seen) { seen = 1; if (x < 0) return -1; seen = 2; if (x < 5) { return 0; } seen = 3; return x; }
    int find(int wanted) { for (int i = 0; i < 4; ++i) for (int k = 0; k < 4; ++k) if (i * k == wanted) return i * 10 + k; return -1; }
    int choose(int x) {
        int sum = 0;
        switch (x) { case -1: return 50; case 0: case 1: sum = 10; break; default: sum = 30; break; case 7: { sum = 70; break; } }
        return sum + 1;
    }
    static float Shared;
    float writes_then_reads(inout float x) { x = 5; return Shared; }
    int ticket() { static int next = 10; return next++; }
    namespace outer { float twice(float x) { return x * 2; } })"};

TEST_F(Language, EveryBaseConvertsToEveryOther) {
    struct Conversion {
        std::string_view from;
        std::string_view values;
        std::vector<double> as_bool, as_int, as_uint, as_float;
    };
    const std::vector<Conversion> conversions{
        {"bool", "$true, $false, $true, $true", {1, 0, 1, 1}, {1, 0, 1, 1}, {1, 0, 1, 1}, {1, 0, 1, 1}},
        {"int", "$-3, $0, $256, $7", {1, 0, 1, 1}, {-3, 0, 256, 7}, {0xFFFFFFFD, 0, 256, 7}, {-3, 0, 256, 7}},
        {"uint",
         "$0xC0000000u, $0u, $2u, $9u",
         {1, 0, 1, 1},
         {-0x40000000, 0, 2, 9},
         {0xC0000000, 0, 2, 9},
         {0xC0000000, 0, 2, 9}},
        {"float",
         "$2.75, $-0.0, $0.5, $-0.75",
         {1, 0, 1, 1},
         {2, 0, 0, 0},
         {2, 0, 0, 0},
         {2.75, 0, 0.5, -0.75}},
    };
    Rows rows;
    for (const Conversion& c : conversions) {
        for (const auto& [to, expected] : {std::pair{"bool", c.as_bool},
                                           {"int", c.as_int},
                                           {"uint", c.as_uint},
                                           {"float", c.as_float},
                                           {"half", c.as_float},
                                           {"double", c.as_float}}) {
            rows.push_back({fmt::format("{0}4 x = {1}4({2}); x", to, c.from, c.values), expected});
            rows.push_back({fmt::format("({0}2x2){1}2x2({2})", to, c.from, c.values), expected});
            rows.push_back(
                {fmt::format("{1}4 x = {{{2}}}; {0}(x.x), ({0})x.y, {0}2(x.z, x.w)", to, c.from, c.values),
                 expected});
        }
    }
    check_everywhere(rows);
}

TEST_F(Language, OperatorsComputeInTheCommonType) {
    check_everywhere(
        {
            {"$7 / $2, $-7 / $2, $7 / $-2, $7 / $2.0, $7u / $2u", {3, -3, -3, 3.5, 3}},
            {"$7 % $3, $-7 % $3, $7 % $-3, $-7 % $-3, $7u % $4u, $-7.5 % $2.0, $7.5 % $-2.0",
             {1, -1, 1, -1, 3, -1.5, 1.5}},
            {"$6.0 % $2.0, $5.0 % $0.5, V % 2.5", {0, 0, 1, 2, 0.5, 1.5}},
            {"$0xFFFFFFFEu / $2u, $0xFFFFFFFFu % $10u, $0u - $1u, -$1u, $0x10001u * $0x10001u",
             {0x7FFFFFFF, 5, 0xFFFFFFFF, 0xFFFFFFFF, 0x20001}},
            {"uint zero = $0u; $5u / zero, $5u % zero", {0xFFFFFFFF, 0xFFFFFFFF}},
            {"$2147483647 + $1, $-8 >> $1, $1 << $33, $-1 >> $31, $1 << $31",
             {-2147483648.0, -4, 2, -1, -2147483648.0}},
            {"$0x80000000u >> $4, $0xF0u >> $36u, ~$5u", {0x08000000, 15, 0xFFFFFFFA}},
            {"int x = $-8; x >> $1u", {-4}},
            {"$12 & $10, $12 | $10, $12 ^ $10, ~$12, int2($5, $6) & $3", {8, 14, 6, -13, 1, 2}},
            {"int x = $-1; x < $1u, x < $1, x < $0.5, $0x80000000u > $1u", {0, 1, 1, 1}},
            {"$true + $true, -$true, $true * $2.5, !$0.5, !$0, $true == $2, $true & $false, $true ^ $true",
             {2, -1, 2.5, 0, 1, 0, 0, 0}},
            {"V < 2, V <= 2, V > 2, V >= 2, V == 2, V != 2",
             {1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 1, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1}},
            {"V > 1 && V < 4, V < 2 || float4(0, 0, $0.5, 0), V > 2 ? V : -1",
             {0, 1, 1, 0, 1, 0, 1, 0, -1, -1, 3, 4}},
            {"$true ? $1 : $2.5, $0.5 ? V.xy : V.zw, $false ? 1 : $true ? 2 : 3", {1, 1, 2, 2}},
            {"float2x2 m = (float2x2)V; m * m, m / 2, -m + 1, m > 2",
             {1, 4, 9, 16, 0.5, 1, 1.5, 2, 0, -1, -2, -3, 0, 0, 1, 1}},
            {"$2 + $3 * $4, $10 - $4 - $3, $1 << $2 + $1, $1 | $2 & $4, $3 > $2 > $1, $6 & $2 == $2, ($1, "
             "$2)",
             {14, 3, 8, 1, 0, 0, 2}},
            {"int x = $7; x *= $1.5; int y = $7; y /= $0.5; float z = $7; z /= $2; x, y, z", {10, 14, 3.5}},
            {"int x = $13; x %= 8; x <<= 3; x |= 3; x ^= 1; x &= 0x2E; x >>= 1; x -= 1; x", {20}},
            {"float2 x = V.xy; float2 a = x++; float2 b = ++x; float c = x.y--; a, b, c, x",
             {1, 2, 3, 4, 4, 3, 3}},
            {"float a; int b; float c; a = b = c = $2.5; a, b, c", {2, 2, 2.5}},
            {"min16float a = $2.5; min16int b = $-3; min16uint c = $7; dword d = $2.5; a, b / 2, c / 2, d",
             {2.5, -1, 3, 2}},
            {"bool b = $5; int n = b; b = b + b; bool2 c = $0.25; c.x = !c.x; n, b, c, -c, ~b",
             {1, 1, 0, 1, 0, -1, -2}},
            beyond_wine(
                {"precise float big = $16777216.0; precise float sum = (big + $1.0) - big; sum", {0}}),
            {"int2x2 m = {V}; m % 3, m << 1, (m & 1) ? m : -m, !(m - 2)",
             {1, 2, 0, 1, 2, 4, 6, 8, 1, -2, 3, -4, 0, 1, 0, 0}},
            {"010, 0x1F, 1e2, .5f, 2.h, 3.0L, 5u, 1 / 2, 1 / 2.0", {8, 31, 100, 0.5, 2, 3, 5, 0, 0.5}},
            {"(int)$-2.9, (int)$2147483520.0", {-2, 2147483520}},
            beyond_wine({"(int)(float)$16777217", {16777216}}),
            {"(uint)$4294967040.0, (uint)$2147483648.0", {4294967040, 2147483648}},
            beyond_wine(
                {"(int)$3.0e9, (int)$-3.0e9, (int)asfloat($0x7FC00000u)", {2147483647, -2147483648.0, 0}}),
            beyond_wine({"(uint)$-2.0, (uint)$5.0e9", {0, 0xFFFFFFFF}}),
        },
        common);
}

TEST_F(Language, ShapesSpreadTruncateAndFlatten) {
    check_everywhere(
        {
            {"float3 v = $2; float2x2 m = $3; v, m, (int2)$2.5", {2, 2, 2, 3, 3, 3, 3, 2, 2}},
            {"float2 v = V; float x = V; float y = M; v, x, y, narrowed(V.wzyx)", {1, 2, 1, 11, 4, 3}},
            {"float2x2 m = M; m, (float2x3)M, (float3x1)M",
             {11, 12, 21, 22, 11, 12, 13, 21, 22, 23, 11, 21, 31}},
            {"V + float2($10, $20), V.xyz * V.w, M + (float2x2)V", {11, 22, 4, 8, 12, 12, 14, 24, 26}},
            {"float4 v = V; v.xy += V.wzy; v *= float1($2); v", {10, 10, 6, 8}},
            {"float2x2 m = V; float4 v = m; float1x3 r = V.xyz; float3 c = float3x1(V.wzy); m[1], v, r, c",
             {3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 3, 2}},
            {"float4(V.zw, $5, $true), float2x3(V, V.xy)[1], float4((float2x2)M)",
             {3, 4, 5, 1, 4, 1, 2, 11, 12, 21, 22}},
            {"float3x2 m = {V.xyz, {$5, {$6}}, $7}; m[0], m[1], m[2]", {1, 2, 3, 5, 6, 7}},
            {"float2 list[] = {V, $5, $6}; list[2], list[1]", {5, 6, 3, 4}},
            {"int table[2][3] = {V, {$5, $6}}; table[1][0], table[0][2], table[1]", {4, 3, 4, 5, 6}},
            {"Nest n = {$1.5, V, $6, $7, V}; n.pairs[0].whole, n.pairs[1], n.flag, n.grid[1]",
             {1, 3, 4, 6, 1, 3, 4}},
            {"Pair p = {V.xyz}; float4 v = {p, $9}; v", {1, 2, 3, 9}},
            {"(Pair)$2.5, (Nest)0", {2, 2.5, 2.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}},
            {"Pair p = (Pair)float3($1.5, $2.5, $3.5); p, (float3)p, (float2)p",
             {1, 2.5, 3.5, 1, 2.5, 3.5, 1, 2.5}},
            {"float list[4] = (float[4])V; Line l = (Line)list; list[2], l[1], (float4)l",
             {3, 3, 4, 1, 2, 3, 4}},
            {"Pair a = {V.xyz}; Pair b = a; a.whole = 9; Pair c; if ($true) c = b; else c = a; b, c",
             {1, 2, 3, 1, 2, 3}},
            {"vector<int, 2> v = V * 1.5; matrix<float, 1, 2> m = V.zw; vector w = $2; v, m, w",
             {1, 3, 3, 4, 2, 2, 2, 2}},
        },
        common);
}

TEST_F(Language, SwizzlesAndIndicesReadAndWrite) {
    check_everywhere(
        {
            {"V.wzyx, V.bgr, V.xxyy.zw, V.wzy.yx.x, ($5.0).xxx, V[2]",
             {4, 3, 2, 1, 3, 2, 1, 2, 2, 3, 5, 5, 5, 3}},
            {"float4 v = V; v.wx = float2($8, $9); v.yz = v.zy; v", {9, 3, 2, 8}},
            {"float4 v = V; v.wzy.xz = float2($8, $9); v.zx[1] = $7; v.ba *= 2; v", {7, 9, 6, 16}},
            {"M._m01, M._21, M._m20_m02, M._11_22_33, M[1], M[2][0], M[0].zy",
             {12, 21, 31, 13, 11, 22, 33, 21, 22, 23, 31, 13, 12}},
            {"float2x2 m = V; m._12_21 = m._21_12; m._m11 += $5; m", {1, 3, 2, 9}},
            {"float2x3 m = 0; m[1] = V.xyz; m[0].zx = V.zw; m[1][1]++; m", {4, 0, 3, 1, 3, 3}},
            {"row_major float2x2 a = V; column_major float2x2 b = a; a[0], b[0]", {1, 2, 1, 2}},
            {"V[$2], V.wzyx[$1], M[$1], M[$2][$0], M[1][$2u], V[$1.9]", {3, 3, 21, 22, 23, 31, 23, 2}},
            {"float4 v = V; v[$2] = 9; v[$0] += 5; v.wy[$1] = 7; v", {6, 7, 9, 4}},
            {"float3x3 m = M; m._33_12_21[$1] = 0; m[$2].zxy[$0]++; give(m[1].zx[$0], 5); m",
             {11, 0, 13, 21, 22, 5, 31, 32, 34}},
            {"float3x2 m = 0; m[$1] = V.xy; m[$2][$1] = 5; m[$0].y = 6; m[2][$0] = 7; m", {0, 6, 1, 2, 7, 5}},
            {"float list[4] = {V}; list[$1] = list[$3] * 2; list[list[$0] + 1] = 0; list", {1, 8, 0, 4}},
            {"int table[2][3] = {V, 5, 6}; table[$1][$0] = table[$0][$2] + 10; table[$1], table[0][$1]",
             {13, 5, 6, 2}},
            {"Nest n[2] = (Nest[2])0; n[$1].pairs[$1].parts[$0] = 3; n[$1].grid[$1] = V.xy; n[$0].flag = 2; "
             "n[0].flag, n[$1]",
             {1, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 2}},
            {"static const float2 table[3] = {1, 2, 3, 4, 5, 6}; table[$2], table[$1].y, table[$0][$1]",
             {5, 6, 4, 2}},
            {"int list[3] = {0, 0, 0}; int i = $0; list[i++] += 5; list[++i]++; list, i", {5, 0, 1, 2}},
            {"float list[2] = {1, 2}; float copy[2] = list; list[$0] = 9; copy[$0], list[$0]", {1, 9}},
        },
        common);
}

TEST_F(Language, CallsChooseOverloadsAndCopyInAndOut) {
    check_everywhere(
        {
            {"kind($true), kind($1), kind($1u), kind($1.0), kind((half)$1), kind(V.x > 0)",
             {1, 2, 3, 4, 4, 1}},
            {"int i = $1; kind(i + $1u), kind(i + $1.0), kind($true + $true), kind(!i), kind(i << $1u)",
             {3, 4, 2, 1, 2}},
            {"width($1), width(V.xy), width(int3(V.xyz)), width((float2x2)V), width((Pair)0)",
             {1, 2, 3, 22, 9}},
            {"pick(V, $1), pick(V.xyz, $1.0), pick($1.0, $1)", {1, 2, 1}},
            {"whole($2.9), whole(V.wzyx), outer::twice($4)", {2, 4, 8}},
            {"defaults($1), defaults($1, $5), defaults($1, $5, $7)", {124, 154, 157}},
            {"float x = $1; float y = changes_copy(x); x, y", {1, 2}},
            {"int i; give(i, $2.75); float4 v = V; give2(v.wy); int2 n; give2(n); i, v, n",
             {2, 1, 8.5, 3, 7.5, 7, 8}},
            {"float2x2 m = V; give2(m._21_12); exchange(m[0][0], m._22); m", {4, 8.5, 7.5, 1}},
            {"float list[4] = {V}; exchange(list[$0], list[$3]); exchange(list[$1], list[$1]); list",
             {4, 2, 3, 1}},
            {"float x = $3; add_twice(x, x); int n = $1; add_twice(n, $0.75); x, n", {9, 2}},
            {"float list[3] = {0, 0, 0}; int i = $0; add_twice(list[i++], 1); list, i", {2, 0, 0, 1}},
            {"float list[3]; Pair p = {V.wzy}; fill(list, p); list, p.whole", {1, 2, 4, 5}},
            {"float a, b, c; float3 r = {early($-2, a), early($2, b), early($8, c)}; r, a, b, c",
             {-1, 0, 8, 1, 2, 3}},
            {"float sum = 0; for (int i = 0; i < 4; ++i) { if (V[i] > 3) break; sum += V[i]; } sum, find($6)",
             {6, 23}},
            {"int x = $1; int y = bump(x) * 0; whole(bump(x)), y", {3, 0}},
            {"Counter list[2] = {$1, $5}; list[$1].next(); list", {1, 6}},
            {"Counter c = {$4}; c.next(); int n = c.next(); n, c.count", {6, 6}},
            // Nothing is short-circuited.
            {"int n = 0; bool a = $false && bump(n); bool b = $true || bump(n); a, b, n", {0, 1, 2}},
            {"int a = 0, b = 10; int c = $true ? bump(a) : bump(b); a, b, c", {1, 11, 1}},
        },
        common);
    check_on_gpu(
        {
            {"Shared = $1; float seen = writes_then_reads(Shared); seen, Shared", {1, 5}},
            {"int first = ticket(); if ($true) ticket(); first, ticket()", {10, 12}},
        },
        common);
}

Rows control_flow_rows() {
    return {
        {"int x = 0; if ($1 > $2) x = 1; else if ($0.5) x = 2; else x = 3; x", {2}},
        {"int x = 0; if ($false) if ($true) x = 1; else x = 2; x", {0}},
        {"int x = 0, y = 0; [branch] if ($true) x = 1; [flatten] if ($false) y = 1; x, y", {1, 0}},
        {"int sum = 0; for (int i = 0; i < $5; ++i) sum += i; sum", {10}},
        {"int sum = 0; [loop] for (int i = 0; i < 9; ++i) { if (i == $2) continue; if (i == $5) break; sum "
         "+= i; } sum",
         {8}},
        {"int sum = 0; [unroll] for (int i = 0; i < 9; ++i) { if (i == $2) continue; if (i == $5) break; sum "
         "+= i; } sum, i",
         {8, 5}},
        {"int sum = 0; [unroll(8)] for (int i = 0; i < $3; ++i) sum += 2; sum", {6}},
        {"int n = $27, steps = 0; while (n != 1) { n = n % 2 ? 3 * n + 1 : n / 2; ++steps; } steps", {111}},
        {"int n = 0; do ++n; while ($false); while ($false) n = 9; n", {1}},
        {"int n = 0, sum = 0; do { if (++n == $2) continue; sum += n; } while (n < $2); n, sum", {2, 1}},
        {"int n = 0; while (n++ < $3); n", {4}},
        {"int n = 0; for (;;) { if (++n > $3) break; } n", {4}},
        {"float sum = 0; for (float x = 0, y = 8; x < $1.0; x += 0.25, y /= 2) sum += x * y; sum", {2.75}},
        {"int a = 1, b = 2, c = 3; for (int i = 0; i < $4; ++i) { int t = a; a = b; b = c; c = t; } a, b, c",
         {2, 3, 1}},
        {"int n = 0; for (int i = 0; i < $4; ++i) for (int k = 0; k < 9; ++k) { if (k > i) break; ++n; } n",
         {10}},
        {"int list[5] = {$4, $1, $5, $2, $3}; for (int i = 1; i < $5; ++i) for (int k = i; k > 0; --k) "
         "if (list[k] < list[k - 1]) { int t = list[k]; list[k] = list[k - 1]; list[k - 1] = t; } list",
         {1, 2, 3, 4, 5}},
        {"find($6), find($0), find($5)", {23, 0, -1}},
        {"int x = $1; { int x = 2; x++; } x", {1}},
        // A loop's variable outlives it, and may be declared again.
        {"for (int i = 0; i < $3; ++i) {} int first = i; for (int i = 10; i < $12; ++i) {} first, i",
         {3, 12}},
    };
}

TEST_F(Language, ControlFlowTakesTheRightPath) {
    Rows rows = control_flow_rows();
    rows.push_back({"choose($-1), choose($0), choose($1), choose($7), choose($4)", {50, 11, 11, 71, 31}});
    rows.push_back({"int sum = 0; for (int i = 0; i < $5; ++i) { switch (i) { case 1: continue; case 3: "
                    "if ($true) break; sum += 100; break; default: sum += 10; break; } ++sum; } sum",
                    {34}});
    check_on_gpu(rows, common);
}

TEST_F(Language, ControlFlowIsTheSameInDirect3D9) {
    check_on_gpu(control_flow_rows(), {common.declarations, true});
}

/// Shaders read buffers in which each float holds its own byte offset.
class Packing : public ValueTest {
protected:
    struct Layout {
        std::string declarations;
        std::string reads;
        std::vector<double> offsets;
        std::string profile = "ps_5_0";
    };

    Packing() {
        for (std::size_t i = 0; i < ramp.size(); ++i) {
            ramp[i] = static_cast<float>(i * 4);
        }
        context.set_constants(ShaderStage::pixel, 0, ramp);
        context.set_buffer(ShaderStage::pixel, 0, Buffer(device, bytes_of(ramp)));
    }

    void check_shader(const Layout& layout) {
        target_numbers(layout.offsets.size());
        context.set_shader(
            compile(layout.profile, fmt::format(R"({}
            float4 main(float4 pixel : SV_Position) : SV_Target {{
                int one = pixel.y + 1;
                float values[{}] = {{{}}};
                return values[pixel.x / 2];
            }})",
                                                layout.declarations, layout.offsets.size(), layout.reads)));
        cover();
        EXPECT_EQ(drawn_numbers(), layout.offsets) << layout.declarations;
    }

    /// `reads` lists all the members, so an effect's parameters must lie at the same offsets.
    void check_cbuffer(Layout layout) {
        layout.declarations = "struct Small { float x; }; struct Mixed { float2 x; float3 y; };\n" +
                              ("cbuffer Members { " + layout.declarations + " };");
        check_shader(layout);
        hlsl::EffectData data = hlsl::compile_effect({layout.declarations + "technique10 Empty { pass {} }"});
        Bytes& content = data.buffers.at(*data.parameters.at(0).buffer).defaults;
        EXPECT_EQ(content.size(), (static_cast<std::size_t>(std::ranges::max(layout.offsets)) / 16 + 1) * 16);
        std::memcpy(content.data(), ramp.data(), content.size());
        const Effect reflected(device, data);
        std::vector<double> offsets;
        for (const hlsl::Parameter& parameter : data.parameters) {
            const std::vector<double> numbers = reflected.parameter(parameter.name).numbers();
            offsets.insert(offsets.end(), numbers.begin(), numbers.end());
        }
        EXPECT_EQ(offsets, layout.offsets) << "the parameters of " << layout.declarations;
    }

    std::array<float, 128> ramp{};
};

TEST_F(Packing, MembersShareRegistersButNeverStraddleThem) {
    const std::vector<Layout> layouts{
        {"float a; float2 b; float c;", "a, b, c", {0, 4, 8, 12}},
        {"float a; float3 b; half c;", "a, b, c", {0, 4, 8, 12, 16}},
        {"float3 a; float2 b; float2 c;", "a, b, c", {0, 4, 8, 16, 20, 24, 28}},
        {"float2 a; float4 b; float2 c; float3 d;", "a, b, c, d", {0, 4, 16, 20, 24, 28, 32, 36, 48, 52, 56}},
        // Each element and each structure starts a register, but what follows may fill the last one up.
        {"float a; float b[3]; float c;", "a, b, c", {0, 16, 32, 48, 52}},
        {"float a; float b[1]; float3 c[2]; float2 d;",
         "a, b, c, d",
         {0, 16, 32, 36, 40, 48, 52, 56, 64, 68}},
        {"float2 a[2][2]; float2 b;", "a, b", {0, 4, 16, 20, 32, 36, 48, 52, 56, 60}},
        {"float a; Small b; float c; Small d;", "a, b, c, d", {0, 16, 20, 32}},
        {"Mixed a[2]; float b;", "a, b", {0, 4, 16, 20, 24, 32, 36, 48, 52, 56, 60}},
        {"struct { float x; Small y[2]; float z; } a; float b;", "a, b", {0, 16, 32, 36, 40}},
        {"float2x2 a[2]; float b;", "a, b", {0, 16, 4, 20, 32, 48, 36, 52, 56}},
        {"struct { row_major float2x2 x; float2x2 y; } a;", "a", {0, 4, 16, 20, 32, 48, 36, 52}},
        {"\n#pragma pack_matrix(row_major)\n float2x2 a; column_major float1x2 b;",
         "a, b",
         {0, 4, 16, 20, 32, 48}},
        {"typedef row_major float2x2 Rows; Rows a;", "a", {0, 4, 16, 20}},
        {"float a; static float hidden = 1; float b;", "a, b", {0, 4}},
        {"float2 a : packoffset(c2.z); float b : packoffset(c0.y); float c[2] : packoffset(c3); "
         "float2x2 d : packoffset(c5); float e : packoffset(c4.w);",
         "a, b, c, d, e",
         {40, 44, 4, 48, 64, 80, 96, 84, 100, 76}},
    };
    for (const Layout& layout : layouts) {
        check_cbuffer(layout);
    }
}

TEST_F(Packing, AMatrixTakesARegisterForEachColumnOrRow) {
    for (const std::string_view order : {"", "row_major"}) {
        for (int shape = 0; shape < 16; ++shape) {
            const int rows = shape / 4 + 1;
            const int columns = shape % 4 + 1;
            const bool by_rows = !order.empty();
            const bool fits_beside = (by_rows ? rows : columns) == 1 && rows * columns < 4;
            Layout layout{
                fmt::format("float a; {} float{}x{} b; float c;", order, rows, columns), "a, b, c", {0}};
            for (int i = 0; i < rows * columns; ++i) {
                const int offset = (fits_beside ? 4 : 16) + i / columns * (by_rows ? 16 : 4) +
                                   i % columns * (by_rows ? 4 : 16);
                layout.offsets.push_back(offset);
            }
            layout.offsets.push_back(layout.offsets.back() + 4);
            check_cbuffer(layout);
        }
    }
}

TEST_F(Packing, RegistersIndicesAndStructuredBuffersFindTheirBytes) {
    const std::vector<Layout> layouts{
        {"float unused; float2 a; float3 b;", "a, b", {4, 8, 16, 20, 24}},
        {"float a : register(c3); float2 b : register(c1); float c;", "a, b, c", {48, 16, 20, 64}},
        {"float a : register(vs, c1) : register(ps, c2); float2x2 b : register(c4);",
         "a, b",
         {32, 64, 80, 68, 84},
         "ps_3_0"},
        {"float a; float2 b[3]; float4 c;", "b[one], b[one + 1][one], c[one]", {32, 36, 52, 68}},
        {"float a; float3 b; float3x3 c;", "b.zxy[one], c._33_12_21[one], c[one].zx[one - 1]", {4, 32, 52}},
        {"float3x2 a[2]; row_major float2x3 b;",
         "a[one][one + 1], a[0][one][one], b[one]",
         {40, 56, 20, 80, 84, 88}},
        {"struct S { float x; float2 y[2]; }; S a[2];",
         "a[one].x, a[one].y[one], a[one - 1].y",
         {48, 80, 84, 16, 20, 32, 36}},
        {"float4 a[2]; static const float2 b[4] = (float2[4])a;", "b[one], b[one + 2]", {8, 12, 24, 28}},
        {"struct S { float2 x; float3 y; }; StructuredBuffer<S> a; static S b = a[1];",
         "b",
         {20, 24, 28, 32, 36}},
        {"StructuredBuffer<float3> a;", "a[one], a[2].y", {12, 16, 20, 28}},
        {"struct S { float x; float4 y; float2 z[2]; }; StructuredBuffer<S> a;",
         "a[one], a[2].z[one].y",
         {36, 40, 44, 48, 52, 56, 60, 64, 68, 104}},
        {"struct S { float2x3 x; row_major float2x2 y; }; StructuredBuffer<S> a;",
         "a[0], a[one].x[one]",
         {0, 8, 16, 4, 12, 20, 24, 28, 32, 36, 44, 52, 60}},
        {"StructuredBuffer<float2x2> a;", "a[one]", {16, 24, 20, 28}},
    };
    for (const Layout& layout : layouts) {
        check_shader(layout);
    }
}

TEST_F(Packing, ABoolTakesFourBytesAndIsTrueUnlessTheyAreZero) {
    context.set_constants(ShaderStage::pixel, 0,
                          std::array{0, 1, 256, -1, -5, 7, 0, 0, 0, 9, 9, 9, 2, -3, 0, 0});
    check_shader({"cbuffer Members { bool a; bool3 b; int c; uint d; bool e[2]; int f; };",
                  "a, b, b.x == b.y, c, d, e[one - 1], e[one], f",
                  {0, 1, 1, 1, 1, -5, 7, 0, 1, -3}});
}

} // namespace
} // namespace southpaw::test
