#pragma once

#include "render/scene/effect_snapshots.hpp"

#include <list>

namespace southpaw::render {

/// One draw with an effect, as it waits: its world matrix, followed by the registers that were recorded.
struct DrawRecord {
    static constexpr std::size_t world_registers = 4;

    Matrix world() const { return {start[0], start[1], start[2], start[3]}; }
    Rows rows() const { return {Float4(start[0]), Float4(start[1]), Float4(start[2]), Float4(start[3])}; }
    const Vec4& recorded(std::size_t index) const { return start[world_registers + index]; }

    const Vec4* start;
};

/// Draws that have become one instanced draw.
struct InstanceRun {
    BufferSlice instances; ///< Empty if they differ in nothing.
    int count;
};

/// Works out whether draws with an effect may be culled and folded, and makes the shaders and the data for
/// that. Each shader is looked into when that is first needed, and once.
class EffectInstancer {
public:
    EffectInstancer(EffectProgram& program, const EffectSnapshots& snapshots)
        : program_(program), snapshots_(snapshots), shaders_(program.data.shaders.size()) {}

    /// Whether the passes put each vertex just where the world matrix and the camera do.
    bool is_rigid(const EffectSnapshot& snapshot, std::span<const EffectSnapshot::Pass> passes);

    /// Gives shaders for those passes that read what differs between draws from `pack`'s instances. Null if
    /// there can be none.
    fixed::ShaderVariants* plan(const EffectSnapshot& snapshot, std::span<const EffectSnapshot::Pass> passes,
                                const Circumstances& now);
    /// Room for instances by the last plan, which may need none.
    Transient allocate(std::size_t count) const;
    /// Appends the records as runs, by the last plan.
    void pack(std::span<const DrawRecord> records, const Circumstances& now,
              std::vector<InstanceRun>& runs) const;
    /// Writes one instance by the last plan, and gives its end. `recorded` gives a register by its index in a
    /// DrawRecord.
    template <class Recorded>
    SOUTHPAW_ALWAYS_INLINE std::byte* write(const Rows& world, Recorded recorded, const Circumstances& now,
                                            std::byte* place) const {
        const auto put_if = [&place](int wanted, Float4 words) {
            if (wanted != 0) {
                words.store(place);
                place += sizeof(Vec4);
            }
        };
        for (const std::size_t index : recorded_) {
            put_if(1, Float4(recorded(index)));
        }
        for (const Source& source : computed_) {
            const Rows value = source.formula ? (*source.formula)(world)
                                              : Rows(*standard_value(*source.use, now, world.matrix()));
            const int rows = source.rows;
            put_if(rows & 1, value.x);
            put_if(rows & 2, value.y);
            put_if(rows & 4, value.z);
            put_if(rows & 8, value.w);
        }
        return place;
    }

private:
    struct KnownShader {
        hlsl::UniformUse use;
        /// If it is rigid, the parameters that its position is made of.
        std::optional<std::vector<int>> placed_by;
    };

    /// Where some of an instance's registers come from.
    struct Source {
        const StandardUse* use;
        std::uint8_t rows;                    ///< A bit for each of the use's registers.
        std::optional<MatrixFormula> formula; ///< The quick way to a matrix.
    };

    const KnownShader& known(int shader);
    std::optional<std::vector<int>> placing_parameters(const hlsl::UniformUse& use) const;
    bool choose_registers(const EffectSnapshot& snapshot, std::span<const EffectSnapshot::Pass> passes,
                          const Circumstances& now);
    bool has_room(const EffectSnapshot::Pass& pass) const;

    EffectProgram& program_;
    const EffectSnapshots& snapshots_;
    std::vector<std::optional<KnownShader>> shaders_;
    std::list<fixed::ShaderVariants> variants_;

    // The last plan.
    std::vector<hlsl::InstanceRegister> registers_;
    std::vector<std::size_t> recorded_; ///< Those of a DrawRecord that an instance starts with.
    std::vector<Source> computed_;
};

} // namespace southpaw::render
