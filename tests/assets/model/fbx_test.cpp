#include "assets/model/models.hpp"

namespace southpaw::test {
namespace {

std::string property(std::string_view name, std::string_view values) {
    return fmt::format("P: \"{}\", \"\", \"\", \"\",{}\n", name, values);
}

/// The triangle as geometry 1 of model 2. The members are pieces of a text FBX file.
struct Fbx {
    std::string settings = property("UnitScaleFactor", "100");
    std::string points = "0,0,0, 1,0,-0.5, 0,2,0";
    std::string model;
    std::string objects;
    std::string links;

    std::string text() const {
        return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{ FBXVersion: 7400 }}
GlobalSettings: {{ Properties70: {{ {} }} }}
Objects: {{
    Geometry: 1, "Geometry::", "Mesh" {{
        Vertices: *9 {{ a: {} }}
        PolygonVertexIndex: *3 {{ a: 0,1,-3 }}
        LayerElementUV: 0 {{
            MappingInformationType: "ByPolygonVertex"
            ReferenceInformationType: "IndexToDirect"
            UV: *6 {{ a: 0.1,0.8,1,0.1,0.1,0.1 }}
            UVIndex: *3 {{ a: 2,1,0 }}
        }}
    }}
    Model: 2, "Model::sail", "Mesh" {{ Shading: T Properties70: {{ {} }} }}
    {}
}}
Connections: {{ C: "OO",2,0 C: "OO",1,2 {} }})",
                           settings, points, model, objects, links);
    }
};

/// A curve drives one number of a model from `from` at 1 s to `to` at 3 s.
Fbx with_curve(Fbx fbx, int model, std::string_view target, std::string_view axis, std::string_view values,
               std::string_view shape = "") {
    fbx.objects += fmt::format(R"(AnimationStack: 10, "AnimStack::go", "" {{}} AnimationLayer: 11, "", "" {{}}
        AnimationCurveNode: 12, "", "" {{}} AnimationCurve: 13, "", "" {{
            KeyTime: *2 {{ a: 46186158000,138558474000 }} KeyValueFloat: *2 {{ a: {} }} {} }})",
                               values, shape);
    fbx.links += fmt::format(R"(C: "OO",11,10 C: "OO",12,11 C: "OP",12,{},"{}" C: "OP",13,12,"d|{}")", model,
                             target, axis);
    return fbx;
}

/// Bone 3 stands at (0, 2, 0), and holds the top corner.
Fbx skinned_fbx() {
    const Fbx fbx{.objects =
                      R"(Model: 3, "Model::top", "LimbNode" { Properties70: {)" +
                      property("Lcl Translation", "0,2,0") +
                      R"(} } Deformer: 4, "", "Skin" {} Deformer: 5, "", "Cluster" { Indexes: *1 { a: 2 }
                             Weights: *1 { a: 1 } Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,-2,0,1 } })",
                  .links = R"(C: "OO",3,0 C: "OO",4,1 C: "OO",5,4 C: "OO",3,5 )"};
    return with_curve(fbx, 3, "Lcl Translation", "Z", "0,4");
}

TEST_F(ModelFile, FbxArrivesUprightAndInMetresFromAnyAxes) {
    const Fbx z_up_in_centimetres{.settings = property("UpAxis", "2") + property("FrontAxis", "1") +
                                              property("FrontAxisSign", "-1"),
                                  .points = "0,0,0, 100,50,0, 0,0,200"};
    const Fbx x_up_in_inches{.settings = property("UpAxis", "0") + property("CoordAxis", "1") +
                                         property("CoordAxisSign", "-1") +
                                         property("UnitScaleFactor", "2.54"),
                             .points = "0,0,0, 0,-39.37,-19.685, 78.74,0,0"};
    for (const std::string& text : {Fbx().text(), z_up_in_centimetres.text(), x_up_in_inches.text(),
                                    "\xEF\xBB\xBF" + replaced(Fbx().text(), "\n", " ; note\r\n")}) {
        const ModelData model = load("a.FBX", text);
        EXPECT_EQ(corners_of(model), triangle) << text;
        EXPECT_EQ(texcoords_of(model.meshes.at(0)), triangle_texcoords);
        EXPECT_EQ(model.nodes.at(1).name, "sail");
    }
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(ModelFile, FbxPivotsOrdersAndOffsetsActInTheirTurn) {
    const std::string active = property("RotationActive", "1");
    const std::string about_x_and_z = property("Lcl Rotation", "90,0,90");
    // Where the corner (0, 2, 0) goes, with z negated.
    for (const auto& [properties, top] : std::vector<std::pair<std::string, std::string>>{
             {about_x_and_z, "(0 0 -2)"},
             {about_x_and_z + active + property("RotationOrder", "5"), "(-2 0 0)"},
             {active + property("Lcl Rotation", "90,0,0") + property("PreRotation", "0,90,0"), "(2 0 0)"},
             {active + property("Lcl Rotation", "0,90,0") + property("PostRotation", "90,0,0"), "(-2 0 0)"},
             {property("PreRotation", "90,0,0"), "(0 2 0)"},
             {about_x_and_z + property("RotationPivot", "0,1,0") + property("RotationOffset", "5,0,0"),
              "(5 1 -1)"},
             {property("Lcl Scaling", "3,3,3") + property("ScalingPivot", "0,1,0") +
                  property("ScalingOffset", "1,0,0"),
              "(1 4 0)"},
             {property("Lcl Scaling", "3,3,3") + property("GeometricTranslation", "1,0,0"), "(3 6 0)"}}) {
        EXPECT_THAT(corners_of(load("a.fbx", Fbx{.model = properties}.text())), HasSubstr(")" + top + "("))
            << properties;
    }
}

TEST_F(ModelFile, FbxCurvesAreSampledFromTheirFirstKey) {
    const auto shaped = [&](int flags, std::string_view slopes = "0,0") {
        const std::string shape = fmt::format("KeyAttrFlags: *1 {{ a: {} }} KeyAttrRefCount: *1 {{ a: 2 }} "
                                              "KeyAttrDataFloat: *4 {{ a: {},0,0 }}",
                                              flags, slopes);
        return load("a.fbx", with_curve({}, 2, "Lcl Translation", "X", "0,32", shape).text());
    };
    const ModelData linear = shaped(0x4);
    EXPECT_EQ(std::tie(linear.clips.at(0).name, linear.clips[0].duration), std::tuple("go", 2));
    EXPECT_THAT(corners_at(linear, 0.5), testing::StartsWith("(8 0 0)"));
    EXPECT_THAT(corners_at(shaped(0x2), 1.999), testing::StartsWith("(0 0 0)"));
    EXPECT_THAT(corners_at(shaped(0x2), 2), testing::StartsWith("(32 0 0)"));
    EXPECT_THAT(corners_at(shaped(0x108), 0.5), testing::StartsWith("(5 0 0)"));
    EXPECT_THAT(corners_at(shaped(0x408, "1107296256,0"), 0.5),
                testing::StartsWith("(14 0 0)")); // A slope of 32.

    const ModelData spinning = load("a.fbx", with_curve({}, 2, "Lcl Rotation", "Z", "0,720").text());
    EXPECT_EQ(corners_at(spinning, 0.25), "(0 0 0)(-2 0 0)(0 1 0.5)");
}

TEST_F(ModelFile, AnFbxSkinFollowsItsClusters) {
    const ModelData model = load("a.fbx", skinned_fbx().text());
    EXPECT_EQ(corners_of(model), triangle);
    EXPECT_EQ(corners_at(model, 1), "(0 0 0)(0 2 -2)(1 0 0.5)");
}

TEST_F(ModelFile, FbxMaterialsFindTheirMapsAndWhatIsLeftOutIsNamed) {
    const Fbx fbx{.objects = R"(Material: 3, "Material::canvas", "" { Properties70: {)" +
                             property("DiffuseColor", "1,0,0") + property("SpecularColor", "1,1,0") +
                             property("SpecularFactor", "0.5") + property("Opacity", "0.25") +
                             R"(} } Texture: 4, "", "" { RelativeFilename: "..\art\Red Tile.PNG" }
                             Texture: 5, "", "" { FileName: "inside.tga" } Deformer: 7, "", "BlendShape" {}
                             Video: 6, "", "" { Filename: "inside.tga" Content: , "AAADAAAAAAAAAAAA", "AQABAAgAgA==" })",
                  .links =
                      R"(C: "OO",3,2 C: "OP",4,3,"DiffuseColor" C: "OP",5,3,"EmissiveColor" C: "OO",7,1)"};
    const ModelData model = load("a.fbx", fbx.text());
    const MaterialData& m = model.materials.at(0);
    EXPECT_EQ(std::tie(m.name, m.diffuse, m.specular, m.transparency),
              std::tuple("canvas", Color{1, 1, 1, 0.25F}, Color{0.5F, 0.5F, 0}, Transparency::blended));
    EXPECT_EQ(model.images.at(m.texture.value()).at(0, 0), Rgba8(255, 0, 0));
    EXPECT_EQ(model.images.at(m.emissive_map.value()).at(0, 0), Rgba8(128, 128, 128));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("morph targets")));
}

TEST_F(ModelFile, ADamagedFbxIsRefused) {
    const std::string text = skinned_fbx().text();
    for (const auto& damage : std::vector<std::array<std::string, 3>>{
             {"7400", "6100", "is FBX 6.1; only version 7"},
             {"*9", "*12", "a.fbx:7: is damaged: Vertices promises 12 numbers and holds 9"},
             {"0,1,-3", "0,3,-3", "uses point 3 of 3"},
             {"0,1,-3", "0,1,2", "does not end"},
             {"2,1,0", "3,1,0", "has no value 3"},
             {"a: 2 }", "a: 7 }", "a bone moves vertex 7"},
             {R"(C: "OO",3,0)", R"(C: "OO",3,2 C: "OO",2,3)", "two parents"},
             {"46186158000,", "946186158000,", "out of order"},
             {"UnitScaleFactor", "UpAxis", "its UpAxis is 100"}}) {
        EXPECT_ERROR(FileError, damage[2], load("a.fbx", replaced(text, damage[0], damage[1])));
    }
    for (std::size_t length = 1; length < text.size(); length += 3) {
        EXPECT_ERROR(FileError, "a.fbx", load("a.fbx", text.substr(0, length))) << length;
    }
    EXPECT_GT(load_damaged("a.fbx", text, 400), 0);
}

} // namespace
} // namespace southpaw::test
