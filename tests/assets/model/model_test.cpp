#include "assets/model/models.hpp"

namespace southpaw::test {
namespace {

template <class Float>
std::string x_binary_objects() {
    const auto open = [](const std::string& name) {
        return u16({1}) + u32({static_cast<std::uint32_t>(name.size())}) + name + u16({10});
    };
    const auto list = [](std::uint16_t code, std::uint32_t count) { return u16({code}) + u32({count}); };
    return open("Mesh") + u16({3}) + u32({3}) + list(7, 9) + packed<Float>({0, 0, 0, 0, 2, 0, 1, 0, 0.5F}) +
           list(6, 5) + u32({1, 3, 0, 1, 2}) + open("MeshTextureCoords") + list(6, 1) + u32({3}) +
           list(7, 6) + packed<Float>({0.1F, 0.9F, 0.1F, 0.2F, 1, 0.9F}) + u16({11, 11});
}

/// The content, whose last three bytes must be equal, in two blocks: the second copies from the first.
std::string mszip(const std::string& content) {
    const auto length = static_cast<std::uint16_t>(content.size());
    const std::string stored = "CK" + u8({1}) + u16({length, static_cast<std::uint16_t>(~length)}) + content;
    return u32({16U + length + 3}) + u16({length, static_cast<std::uint16_t>(stored.size())}) + stored +
           u16({3, 5}) + "CK" + u8({3, 2, 0});
}

constexpr std::string_view obj_vertices = "v 0 0 0\nv 1 0 -.5\nv 0 2 0\nvt 0.1 0.1\nvt 1 0.1\nvt 0.1 0.8\n";

std::string obj(std::string_view before = "") {
    return fmt::format("{}{}f 1/1 2/2 3/3\n", before, obj_vertices);
}

using File = std::pair<std::string, std::string>;

std::vector<File> whole_triangles() {
    return {{"text.x", x_text(x_mesh())},
            {"binary.x", "xof 0303bin 0032" + x_binary_objects<float>()},
            {"doubles.x", "xof 0303bin 0064" + x_binary_objects<double>()},
            {"zipped.x", "xof 0303tzip0032" + mszip(x_mesh() + " ")},
            {"a.glb", Gltf().glb()}};
}

TEST_F(ModelFile, EveryFormatArrivesLeftHandedClockwiseAndUpright) {
    put("my data.bin", Gltf::buffer());
    std::vector<File> files = whole_triangles();
    files.insert(
        files.end(),
        {{"saved.X", "\xEF\xBB\xBF" + replaced(x_text("template Mesh { <1-2> DWORD n; [...] }\n" + x_mesh()),
                                               "\n", " // note\r\n")},
         {"a.obj", obj()},
         {"saved.OBJ",
          "\xEF\xBB\xBF" + replaced(replaced(obj(), "\n", " # note\r\n\t"), "2/2", "\\\r\n-2/+02")},
         {"a.gltf", "\xEF\xBB\xBF" + Gltf().json(R"("uri":"MY%20data.bin",)")}});
    for (const auto& [name, content] : files) {
        const ModelData model = load(name, content);
        EXPECT_EQ(corners_of(model), triangle) << name;
        EXPECT_EQ(texcoords_of(model.meshes.at(0)), triangle_texcoords) << name;
        EXPECT_EQ(text_of(model.meshes[0].normals[0]), "0.447 0 -0.894") << name;
        EXPECT_EQ(model.materials.at(0).diffuse, Color::white()) << name;
    }
    EXPECT_EQ(load("a.x", x_text(x_mesh())).meshes[0].texcoords[1], Vec2(0.1F, 0.2F));
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(ModelFile, StoredNormalsTurnWithTheirModel) {
    const std::string words = "0,0,1065353216,";
    for (const auto& [name, content] : std::vector<File>{
             {"a.x", x_text(x_mesh("MeshNormals { 1; 0;0;2;; 1; 3;0,0,0;; }"))},
             {"a.x", x_text(x_mesh(fmt::format("DeclData {{ 1; 2;0;3;0;; 9; {0}{0}{0} }}", words)))},
             {"a.obj", std::string(obj_vertices) + "vn 0 0 -1\nf 1//1 2//1 3//1"}}) {
        EXPECT_EQ(load(name, content).meshes.at(0).normals.at(0), Vec3(0, 0, 1)) << content;
    }
}

TEST_F(ModelFile, AStoredTangentLeadsWithItsNormalDownTheTexture) {
    const Gltf gltf{.attributes = R"(,"NORMAL":6,"TANGENT":7)",
                    .accessors = R"(,{"bufferView":1,"componentType":5126,"count":3,"type":"VEC3"},
                        {"bufferView":1,"byteOffset":36,"componentType":5126,"count":3,"type":"VEC4"})"};
    const std::string normal = f32({0, 0, 1});
    const std::string tangent = f32({1, 0, 0, 1});
    const MeshData mesh =
        load("a.glb", gltf.glb(normal + normal + normal + tangent + tangent + tangent)).meshes.at(0);
    EXPECT_EQ(text_of(cross(mesh.normals.at(0), Vec3(mesh.tangents.at(0))) * mesh.tangents[0].w), "0 -1 0");

    // The normal is +z, the tangent +x and the binormal -y.
    const std::string declared = fmt::format("DeclData {{ 3; 2;0;3;0;, 2;0;6;0;, 2;0;7;0;; 27; {0}{0}{0} }}",
                                             "0,0,1065353216, 1065353216,0,0, 0,3212836864,0,");
    EXPECT_EQ(load("a.x", x_text(x_mesh(declared))).meshes.at(0).tangents.at(0), Vec4(1, 0, 0, -1));
}

TEST_F(ModelFile, MadeNormalsAreSmoothExceptAcrossSharpEdges) {
    const auto roof = [&](float height) {
        return load("a.obj",
                    fmt::format("v 0 {0} 0\nv 0 {0} 1\nv 1 0 0\nv -1 0 0\nf 1 2 3\nf 2 1 4\n", height))
            .meshes.at(0);
    };
    EXPECT_EQ(roof(0.2F).positions.size(), 4);
    EXPECT_EQ(text_of(roof(0.2F).normals[0]), "0 1 0");
    EXPECT_EQ(roof(1).positions.size(), 6);
}

TEST_F(ModelFile, NodesPlaceAndShareTheirMeshes) {
    const std::string turned = "(0 0 5)(0 2 5)(0.5 0 4)";
    const ModelData x =
        load("a.x", x_text(x_mesh() + "Frame 3 ways { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, "
                                      "0,0,1,0, 0,0,5,1;; } Frame { FrameTransformMatrix { 0,0,-1,0, "
                                      "0,1,0,0, 1,0,0,0, 0,0,0,1;; } {m} } } Frame { { m } }"));
    const ModelData gltf =
        load("a.glb", Gltf{.nodes = R"({"name":"3 ways","translation":[0,0,-5],"children":[1]},
        {"mesh":0,"rotation":[0,-0.70710678,0,0.70710678]},{"mesh":0})"}
                          .glb());
    for (const ModelData* model : {&x, &gltf}) {
        EXPECT_EQ(corners_of(*model), turned + std::string(triangle));
        EXPECT_EQ(model->meshes.size(), 1);
        EXPECT_EQ(Pose(Skeleton(*model)).local(Skeleton(*model).node_index("3 ways")).translation,
                  Vec3(0, 0, 5));
    }
}

TEST_F(ModelFile, AMirroringFrameKeepsTheWindingThatDirect3dWouldSee) {
    const ModelData model =
        load("a.x", x_text("Frame { FrameTransformMatrix { -1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }" +
                           x_mesh() + "}"));
    EXPECT_EQ(corners_of(model), "(0 0 0)(0 2 0)(-1 0 0.5)");
    for_each_part(model,
                  [](const MeshData&, const MaterialData&, const Matrix& m) { EXPECT_FALSE(m.mirrors()); });
}

TEST_F(ModelFile, ASkinFollowsItsBonesAndNotItsOwnNode) {
    const auto shift = [](std::string_view by) { return fmt::format("1,0,0,0,0,1,0,0,0,0,1,0,{},1;;", by); };
    const std::string weights =
        fmt::format(R"(SkinWeights {{ "a"; 2; 0,2; 1,1; {} }} SkinWeights {{ "b"; 1; 1; 1; {} }})",
                    shift("0,0,0"), shift("0,0,-1"));
    const std::string x =
        fmt::format("Frame {{ FrameTransformMatrix {{ {} }} {} }} Frame a {{ FrameTransformMatrix "
                    "{{ {} }} Frame b {{ FrameTransformMatrix {{ {} }} }} }}",
                    shift("9,9,9"), x_mesh(weights), shift("1,0,0"), shift("0,0,-2"));
    EXPECT_EQ(corners_of(load("a.x", x_text(x))), "(1 0 0)(1 2 -3)(2 0 0.5)");
    EXPECT_EQ(corners_of(load("a.glb", skinned_gltf().glb())), "(1 0 0)(1 2 -3)(2 0 0.5)");
}

TEST_F(ModelFile, GltfGivesMorphsAndSparseDataAtRest) {
    put("a.bin", Gltf::buffer());
    const std::string plain = Gltf().json(R"("uri":"a.bin",)");
    EXPECT_EQ(
        corners_of(load("a.gltf", replaced(plain, R"("primitives":[{)",
                                           R"("weights":[2],"primitives":[{"targets":[{"POSITION":0}],)"))),
        "(0 0 0)(0 6 0)(3 0 1.5)");
    const std::string sparse = R"("count":3,"type":"VEC2","sparse":{"count":1,"values":{"bufferView":0},
                                  "indices":{"bufferView":0,"byteOffset":68,"componentType":5121}})";
    EXPECT_EQ(
        texcoords_of(load("a.gltf", replaced(plain, R"("count":3,"type":"VEC2")", sparse)).meshes.at(0)),
        "(0.1 0.9 0)(0.1 0.2 0)(0 0 0)");
}

TEST_F(ModelFile, XMaterialsAreFoundByNameAndOnlyPartialAlphaBlends) {
    const ModelData model = load("a.x", x_text(R"(
        Material unused { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "never loaded.png"; } }
        Material tile { 0;0;0;0;; 0; 1;1;1;; 0;0;0;; TextureFileName { "C:\\art\\GLASS.png"; } }
        Mesh { 4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;; 3; 4;0,1,2,3;, 3;0,1,2;, 3;0,2,3;;
            MeshVertexColors { 1; 0; 1;0;0;1;;; }
            MeshMaterialList { 2; 2; 0,1;; { tile }
                Material { 1;0;0;0.5;; 8; 1;1;1;; 0;0;1;; TextureFilename { ".\glass.png"; } } } })"));
    ASSERT_EQ(model.materials.size(), 2);
    const MaterialData& tile = model.materials[0];
    EXPECT_EQ(std::tie(tile.name, tile.diffuse, tile.specular, tile.transparency, tile.texture),
              std::tuple("tile", Color::white(), Color::black(), Transparency::opaque, 0));
    const MaterialData& glass = model.materials[1];
    EXPECT_EQ(
        std::tie(glass.diffuse, glass.emissive, glass.specular_power, glass.transparency, glass.texture),
        std::tuple(Color{1, 0, 0, 0.5F}, Color{0, 0, 1}, 8, Transparency::blended, 0));
    EXPECT_EQ(model.images.size(), 1);
    EXPECT_THAT(model.meshes.at(0).indices, ElementsAre(0, 1, 2, 0, 2, 3));
    EXPECT_EQ(model.meshes.at(1).indices.size(), 6);
    EXPECT_EQ(model.meshes[0].colors.at(0), Rgba8(255, 0, 0));
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(ModelFile, ObjMaterialsMeanWhatTheirAuthorsMeant) {
    using enum Transparency;
    const std::vector<std::tuple<std::string, Color, Transparency, bool>> cases{
        {"map_Kd red tile.png", Color::white(), opaque, true},
        {"Kd 0 0 0\r\n\tmap_Kd -bm 1 -mm 0 1 \"D:\\art\\Red Tile.png\" ", Color::white(), opaque, true},
        {"Kd 0.5\nd 0.25", {0.5F, 0.5F, 0.5F, 0.25F}, blended, false},
        {"Kd 1 0 0 # red\nTr 0.25", {1, 0, 0, 0.75F}, blended, false},
        {"d 1\nTr 0.5", Color::white(), opaque, false},
        {"Tr 1", Color::white(), opaque, false},
        {"map_Kd glass.png", Color::white(), opaque, true},
        {"map_Kd glass.png\nmap_d glass.png", Color::white(), blended, true},
    };
    for (const auto& [lines, diffuse, transparency, is_textured] : cases) {
        put("my set.mtl",
            "\xEF\xBB\xBFmap_Kd stray.png\nnewmtl Material #1\n" + lines + "\nnewmtl Material #2\nKd 0");
        const MaterialData material =
            load("a.obj", obj("mtllib My Set.mtl\nusemtl Material #1\n")).materials.at(0);
        EXPECT_EQ(std::tuple(material.diffuse, material.transparency, material.texture.has_value()),
                  std::tie(diffuse, transparency, is_textured))
            << lines;
    }
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(ModelFile, ObjAppliesMapOptionsAndEachMaterialToItsOwnFaces) {
    put("a.mtl", "newmtl a\nKd 1 0 0");
    put("b.mtl", "newmtl b\nmap_Kd -clamp on -s 2 2 -o 1 red tile.png");
    const ModelData model =
        load("a.obj", obj("mtllib a.mtl b.mtl\n") + "usemtl b\nf 1/1 2/2 3/3\ng x\nusemtl a\n"
                                                    "f 1 2 3\ng y\nf 1 2 3\ng x\nf 1 2 3");
    std::string names;
    for_each_part(model,
                  [&](const MeshData&, const MaterialData& m, const Matrix&) { names += m.name + ";"; });
    EXPECT_EQ(names, ";b;a;a;");
    EXPECT_EQ(model.materials.at(1).address_v, AddressMode::clamp);
    EXPECT_EQ(texcoords_of(model.meshes.at(1)), "(1.2 0.8 0)(1.2 -0.6 0)(3 0.8 0)");
}

TEST_F(ModelFile, GltfMaterialsKeepTheirModes) {
    const Gltf gltf{
        .attributes = R"(,"COLOR_0":4)",
        .material =
            R"({"alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,"extensions":{"KHR_materials_unlit":{}},
            "pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,0.5],"baseColorTexture":{"index":0,
            "extensions":{"KHR_texture_transform":{"offset":[1,2],"scale":[2,3],"rotation":1.5707963}}}}})",
        .rest = R"(,"textures":[{"source":0,"sampler":0}],"samplers":[{"wrapS":33071,"wrapT":33648}],
            "images":[{"bufferView":1}],"extensionsUsed":["KHR_materials_unlit","KHR_texture_transform"])"};
    const ModelData model =
        load("a.glb", gltf.glb(string_of(read_file(folder / "données/日本語/red tile.png"))));
    const MaterialData& m = model.materials.at(0);
    EXPECT_EQ(
        std::tie(m.diffuse, m.transparency, m.alpha_cutoff, m.two_sided, m.lit, m.address_u, m.address_v),
        std::tuple(Color{1, 0.5F, 0, 0.5F}, Transparency::cut_out, 0.25F, true, false, AddressMode::clamp,
                   AddressMode::mirror));
    EXPECT_EQ(model.images.at(m.texture.value()).at(0, 0), Rgba8(255, 0, 0));
    EXPECT_EQ(model.meshes.at(0).colors.at(0), Rgba8(255, 0, 0));
    EXPECT_EQ(texcoords_of(model.meshes[0]), "(3.7 1.8 0)(1.6 1.8 0)(3.7 0 0)");
}

TEST_F(ModelFile, EachKindOfMapIsFoundAndOnlyTheDiffuseOneHasAPlaceholder) {
    save_png(Image({1, 1}, {90, 90, 90}), put("heights.png", ""));
    const auto maps_of = [](const ModelData& model) {
        std::string text;
        const MaterialData& m = model.materials.at(0);
        for (const auto map : {m.texture, m.normal_map, m.specular_map, m.emissive_map}) {
            text += !map                                   ? '-'
                    : model.images.at(*map).at(0, 0).g > 0 ? '?'
                    : model.images[*map].at(0, 0).r > 0    ? 'r'
                                                           : 'b';
        }
        return fmt::format("{} {} {} {}", text, m.normal_scale.y, m.emissive.r, model.images.size());
    };
    const auto mtl = [&](const std::string& lines) {
        put("a.mtl", "newmtl a\n" + lines);
        return maps_of(load("a.obj", obj("mtllib a.mtl\nusemtl a\n")));
    };
    EXPECT_EQ(mtl("map_Bump -bm 1 glass.png\nmap_Ks red tile.png\nmap_Ke glass.png"), "-brb -1 1 2");
    EXPECT_EQ(maps_of(load("a.x", x_text(x_mesh(R"(MeshMaterialList { 1; 1; 0;;
        Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; NormalmapFilename { "glass.png"; } } })")))),
              "-b-- 1 0 1");
    Gltf gltf{
        .material =
            R"({"normalTexture":{"index":1,"scale":2},"emissiveFactor":[0.5,0,0],"emissiveTexture":{"index":0},
                              "extensions":{"KHR_materials_specular":{"specularColorTexture":{"index":0}}}})",
        .rest =
            R"(,"textures":[{"source":0},{"source":1}],"images":[{"uri":"red%20tile.png"},{"uri":"glass.png"}])"};
    EXPECT_EQ(maps_of(load("a.glb", gltf.glb())), "-brr -2 0.5 2");
    EXPECT_THAT(warnings, ElementsAre());

    EXPECT_EQ(mtl("Ke 1 1 1\nbump heights.png\nmap_Ke gone.png"), "---- -1 0 0");
    gltf.material = replaced(gltf.material, R"("emissiveTexture":{)", R"("emissiveTexture":{"texCoord":1,)");
    EXPECT_EQ(maps_of(load("a.glb", gltf.glb())), "-br- -2 0 2");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("height map 'heights.png'"),
                                      HasSubstr("'gone.png' is missing"), HasSubstr("the same coordinates")));
}

TEST_F(ModelFile, ConcaveFacesAreCoveredOnceWithTrianglesThatFaceTheirWay) {
    std::mt19937 random(1);
    for (int round = 0; round < 100; ++round) {
        std::vector<Vec3> star(4 + random() % 30);
        std::string text;
        std::string face = "f";
        for (std::size_t i = 0; i < star.size(); ++i) {
            const float angle = 2 * pi * static_cast<float>(i) / static_cast<float>(star.size());
            star[i] = Vec3(std::cos(angle), std::sin(angle), 0) * static_cast<float>(1 + random() % 9);
            text += fmt::format("v {} {} 0\n", star[i].x, star[i].y);
            face += fmt::format(" {}", i + 1);
        }
        float area = 0;
        for (std::size_t i = 0; i < star.size(); ++i) {
            area += cross(star[i], star[(i + 1) % star.size()]).z;
        }
        const MeshData mesh = load("a.obj", text + face).meshes.at(0);
        float covered = 0;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](int n) { return mesh.positions[mesh.indices[i + n]]; };
            const float front = -cross(corner(1) - corner(0), corner(2) - corner(0)).z;
            EXPECT_GT(front, -1e-3F) << text;
            covered += front;
        }
        EXPECT_NEAR(covered, area, 0.01) << text;
    }
}

TEST_F(ModelFile, GltfReadsDataUris) {
    const Gltf gltf{.material =
                        R"({"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}})",
                    .rest = R"(,"textures":[{"source":0}],
                        "images":[{"uri":"data:image/x-tga;base64,AAADAAAAAAAAAAAAAQABAAgAgA=="}])"};
    const ModelData model = load("a.glb", gltf.glb());
    EXPECT_EQ(model.images.at(0).at(0, 0), Rgba8(128, 128, 128));
    EXPECT_EQ(model.materials.at(0).transparency, Transparency::blended);
}

TEST_F(ModelFile, WhatIsMissingGetsANamedWarningAndAPlaceholder) {
    put("cut.png", "\x89PNG\r\n\x1A\n");
    put("a.mtl", "newmtl a\nmap_Kd gone.png\nnewmtl b\nmap_Kd cut.png");
    const ModelData model =
        load("a.obj", obj("mtllib a.mtl\nusemtl a\n") + "usemtl b\nf 1 2 3\nusemtl c\nf 1 2 3\n");
    EXPECT_EQ(model.images.size(), 1);
    EXPECT_EQ(model.materials.at(1).texture, 0);
    EXPECT_EQ(corners_of(load("b.obj", obj("mtllib gone.mtl\nusemtl a\nl 1 2\n"))), triangle);
    EXPECT_THAT(warnings,
                ElementsAre(HasSubstr("a.obj: texture 'gone.png' is missing"),
                            HasSubstr("cut.png: is cut short"), HasSubstr("material 'c' is not defined"),
                            HasSubstr("'gone.mtl' is missing"), HasSubstr("lines")));
    EXPECT_TRUE(load("a.obj", obj("mtllib old name.mtl\nusemtl a\n")).materials.at(0).texture);
    EXPECT_THAT(warnings, testing::Contains(HasSubstr("'old name.mtl' is missing; a.mtl stands in")));
}

TEST_F(ModelFile, AnObjsCornersShareAVertexOnlyIfAllTheirPartsAgree) {
    const std::string lists = "v 0 0 0\nv 0 1 0\nv 1 0 0\nvt 0 0\nvt 1 1\nvn 0 0 1\nvn 0 1 0\n";
    const ModelData model =
        load("a.obj", lists + "f 1/1/1 2/1/1 3/1/1\nf 1/2/1 2/1/2 3/1/1\nf +1/1/1/\t-2/1/1 3/1/1\n");
    EXPECT_THAT(model.meshes.at(0).indices, ElementsAre(0, 2, 1, 3, 2, 4, 0, 2, 1));
    for (const char* corner : {"/1", "1x", "1/1x", "1//0", "1/1/1/1", "1.5", "99999999999"}) {
        EXPECT_ERROR(FileError, fmt::format("'{}' is not a corner", corner),
                     load("a.obj", fmt::format("{}f {} 2 3\n", lists, corner)));
    }
}

TEST_F(ModelFile, AnObjThatLooksIncompleteSaysSo) {
    EXPECT_EQ(corners_of(load("a.obj", obj("s 1\nusemap a\nbevel on\n") + "v 1 1 1")), triangle);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("'usemap'"), HasSubstr("may be cut short")));
}

TEST_F(ModelFile, AnObjThatStopsAmongItsFacesIsRefused) {
    const std::string strip = "v 0 0 0\nv 0 1 0\nv 1 0 0\nv 1 1 0\nv 2 0 0\nv 2 1 0\nv 3 0 0\nf 1 2 3";
    EXPECT_ERROR(FileError, "no face uses 4 of its vertices", load("a.obj", strip));
    EXPECT_EQ(counts_of(load("a.obj", strip + "\nf 3 2 4\nf 5 6 7")).triangles, 3);
    EXPECT_THAT(warnings, testing::IsEmpty());
    EXPECT_EQ(counts_of(load("a.obj", strip + "\n# The end")).triangles, 1);
}

TEST_F(ModelFile, AnObjForDirect3dIsTakenAsItStands) {
    const auto file =
        put("a.obj", "v 0 0 0\nv 0 2 0\nv 1 0 .5\nvt .1 .9\nvt .1 .2\nvt 1 .9\nf 1/1 2/2 3/3\n");
    const ModelData model = load_model_data(file, {}, {ObjAxes::direct3d});
    EXPECT_EQ(corners_of(model), triangle);
    EXPECT_EQ(texcoords_of(model.meshes.at(0)), triangle_texcoords);
    EXPECT_LT(model.meshes[0].normals.at(0).z, 0);
    EXPECT_ERROR(FileError, "not an OBJ",
                 load_model_data(put("a.x", x_text(x_mesh())), {}, {ObjAxes::direct3d}));
}

TEST_F(ModelFile, RefusalsNameThePlaceAndTheCause) {
    put("short.bin", zeros(10));
    put("comma.mtl", "newmtl a\nKd 0,5 0,5 0,5");
    const std::string x = x_text(x_mesh());
    const std::vector<std::pair<File, std::string>> cases{
        {{"a.dae", "<xml>"}, "'.dae' models are not supported"},
        {{"a.x", ""}, "a.x: is empty"},
        {{"a.x", x_text("Frame {}")}, "has no triangles"},
        {{"a.x", replaced(x, "0,1,2", "0,1,3")},
         "a.x:2: is damaged: a Mesh has 3 where a whole number below 3"},
        {{"a.x", replaced(x, "\n3;", "\n4000000000;")}, "promises 4000000000 items"},
        {{"a.x", replaced(x, ".5", "1e99")}, "not a finite number"},
        {{"a.x", replaced(x, ".5", "5x")}, "a.x:3: '5x' is not a number"},
        {{"a.x", x_text(replaced(std::string(300, '{'), "{", "Frame{"))}, "nested more than 256"},
        {{"a.x", "xof 0303bzip0032" + u32({1U << 31})}, "the limit is"},
        {{"a.obj", obj("v 1 2\n")}, "a.obj:1: a 'v' cannot have 2 numbers"},
        {{"a.obj", obj() + "f 1 2"}, "a.obj:8: a face has 2 corners"},
        {{"a.obj", obj() + "f 1/1 2/2 3"}, "same parts"},
        {{"a.obj", obj() + "f 1/1 2/2 3/4"}, "'vt' number 4 of 3"},
        {{"a.obj", obj("mtllib comma.mtl\n")}, "comma.mtl:2: '0,5'"},
        {{"a.gltf", R"({"asset":{"version":"1.0"}})"}, "is glTF 1.0"},
        {{"a.gltf", "{\n\"asset\":"}, "line 2"},
        {{"a.gltf", std::string(99, '[') + std::string(99, ']')}, "nested more than 64"},
        {{"a.gltf", Gltf().json(R"("uri":"gone.bin",)")}, "'gone.bin' is missing"},
        {{"a.gltf", Gltf().json(R"("uri":"short.bin",)")}, "'short.bin' is cut short"},
        {{"a.glb", replaced(Gltf().glb(), ":36", ":66")}, "outside buffer view 0"},
        {{"a.glb", Gltf{.attributes = R"(},"indices":5,"extras":{)"}.glb()}, "index that is not below 3"},
        {{"a.glb", Gltf{.nodes = R"({"mesh":0,"children":[0]})"}.glb()}, "its own ancestor"},
        {{"a.glb", Gltf{.nodes = R"({"mesh":0,"skin":0})"}.glb()}, "'skins' has no item 0"},
        {{"a.glb", Gltf{.material = R"({"emissiveFactor":[1,"x"]})"}.glb()}, "is not valid glTF"},
        {{"a.glb", Gltf{.rest = R"(,"extensionsRequired":["EXT_other"])"}.glb()}, "EXT_other"},
    };
    for (const auto& refusal : cases) {
        EXPECT_ERROR(FileError, refusal.second, load(refusal.first.first, refusal.first.second));
    }
}

TEST_F(ModelFile, NoCutFileIsTakenAsWhole) {
    for (const File& file : whole_triangles()) {
        for (std::size_t length = 0; length < file.second.size(); ++length) {
            EXPECT_ERROR(FileError, file.first, load(file.first, file.second.substr(0, length))) << length;
        }
    }
}

TEST_F(ModelFile, ADamagedFileGivesASoundModelOrAFileError) {
    std::vector<File> files = whole_triangles();
    files.insert(files.end(), {{"a.obj", obj()}, {"skin.glb", skinned_gltf().glb()}});
    for (const auto& [name, content] : files) {
        EXPECT_GT(load_damaged(name, content, 100), 0) << name;
    }
}

} // namespace
} // namespace southpaw::test
