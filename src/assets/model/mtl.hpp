#pragma once

#include "assets/model/builder.hpp"

namespace southpaw::assets {

/// A line of an OBJ or MTL file.
struct Statement {
    explicit Statement(std::string_view line);

    std::string keyword;        ///< In lower case.
    std::string_view arguments; ///< Without a comment or blanks at either end.
};

/// The materials of an OBJ file.
class MtlLibrary {
public:
    explicit MtlLibrary(ModelBuilder& builder) : builder_(builder) {}

    /// Takes the arguments of a `mtllib` statement. Throws FileError for a damaged file.
    void load(std::string_view names);
    /// Adds the material and its maps to the model, the first time that it is asked for. The direction of v
    /// is left as the file has it.
    Surface surface(const std::string& name);

private:
    struct Entry {
        std::filesystem::path file;
        MaterialData material;
        std::optional<float> opacity;
        float transparency = 0;
        bool has_highlight = true;
        std::map<MapKind, std::string> maps;
        std::string opacity_map;
        Matrix texcoord_transform;

        void read(const Statement& statement);
    };

    std::optional<std::filesystem::path> find(std::string_view name);
    void read(const std::filesystem::path& file);
    Surface add_surface(const std::string& name);

    ModelBuilder& builder_;
    FileFinder finder_;
    std::set<std::filesystem::path> files_;
    std::map<std::string, Entry> entries_;
    std::map<std::string, Surface> surfaces_;
    bool lacks_a_file_ = false;
};

} // namespace southpaw::assets
