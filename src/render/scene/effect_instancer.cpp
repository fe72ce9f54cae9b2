#include "render/scene/effect_instancer.hpp"

#include "render/scene/standard_material.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace southpaw::render {

namespace {

/// What every adapter can pass from one stage to the next, beside the position.
constexpr std::size_t most_varyings = 15;

/// A view and an object with nothing special about them: formulas that agree here agree everywhere.
struct Trial {
    Trial() {
        view.camera = Camera::yaw_pitch_roll({0.7F, -1.3F, -2.9F}, 0.31F, -0.23F, 0.47F);
        view.camera.near_z = 0.9F;
        view.camera.far_z = 7;
        view.size = {5, 3};
        view.update();
    }

    View view;
    Matrix world = Matrix::scaling({1.3F, 0.7F, 1.9F}) * Matrix::yaw_pitch_roll(1.1F, 0.6F, -0.8F) *
                   Matrix::translation({0.9F, -0.4F, 1.7F});
    std::array<Vec4, 2> points{{{0.83F, -1.21F, 0.57F, 1}, {-1.9F, 0.37F, 2.3F, 1}}};
};

} // namespace

const EffectInstancer::KnownShader& EffectInstancer::known(int shader) {
    std::optional<KnownShader>& entry = shaders_[shader];
    if (!entry) {
        entry = {hlsl::inspect_uniform_use(program_.data, shader)};
        entry->placed_by = placing_parameters(entry->use);
    }
    return *entry;
}

std::optional<std::vector<int>> EffectInstancer::placing_parameters(const hlsl::UniformUse& use) const {
    if (!use.position) {
        return std::nullopt;
    }
    const Trial trial;
    const Material material;
    EffectValues values(program_.data);
    std::vector<int> parameters;
    std::vector<hlsl::UniformRegister> unexplained = use.read_for_position;
    for (const StandardUse& standard : program_.standard.uses()) {
        const auto is_read = [&](const auto& place) { return place.is_among(use.read_for_position); };
        if (standard.quantity != Quantity::matrix || standard.light ||
            std::ranges::none_of(standard.registers, is_read)) {
            continue;
        }
        parameters.push_back(standard.parameter);
        const Matrix value = *standard_value(standard, {trial.view, material, 0}, trial.world);
        for (int i = 0; i < std::ssize(standard.registers); ++i) {
            const hlsl::UniformRegister& place = standard.registers[i];
            store_words(values, place, &value[i]);
            std::erase_if(unexplained, [&](const hlsl::UniformRegister& read) {
                return read.overlaps(place) && (read.words & ~place.words) == 0;
            });
        }
    }

    Bytes& input = values.buffers.emplace_back(sizeof(Vec4));
    const auto is_placed_right = [&](const Vec4& point) {
        std::memcpy(input.data(), &point, sizeof point);
        const hlsl::StateScalars bits = hlsl::evaluate(*use.position, values.buffers);
        const Vec4 position = std::bit_cast<std::array<Vec4, 4>>(bits)[0];
        return length(position - point * trial.world * trial.view.view_projection) < 3e-5F;
    };
    return unexplained.empty() && std::ranges::all_of(trial.points, is_placed_right)
               ? std::optional(parameters)
               : std::nullopt;
}

bool EffectInstancer::is_rigid(const EffectSnapshot& snapshot, std::span<const EffectSnapshot::Pass> passes) {
    return std::ranges::all_of(passes, [&](const EffectSnapshot::Pass& pass) {
        if (!pass.stays_in_its_triangles || pass.vertex_shader < 0) {
            return false;
        }
        const std::optional<std::vector<int>>& parameters = known(pass.vertex_shader).placed_by;
        return parameters &&
               std::ranges::none_of(*parameters, [&](int i) { return snapshot.values.set_by_program[i]; });
    });
}

fixed::ShaderVariants* EffectInstancer::plan(const EffectSnapshot& snapshot,
                                             std::span<const EffectSnapshot::Pass> passes,
                                             const Circumstances& now) {
    const auto has_suitable_shaders = [&](const EffectSnapshot::Pass& pass) {
        return pass.vertex_shader >= 0 && pass.geometry_shader < 0 && !pass.writes_resources &&
               !known(pass.vertex_shader).use.reads_instance_id;
    };
    if (!std::ranges::all_of(passes, has_suitable_shaders) || !choose_registers(snapshot, passes, now) ||
        !std::ranges::all_of(passes, [&](const EffectSnapshot::Pass& pass) { return has_room(pass); })) {
        return nullptr;
    }
    if (registers_.empty()) {
        return &program_.shaders;
    }
    const auto found = std::ranges::find(variants_, registers_, &fixed::ShaderVariants::instanced);
    return found != variants_.end() ? &*found
                                    : &variants_.emplace_back(program_.device, program_.data, registers_);
}

bool EffectInstancer::choose_registers(const EffectSnapshot& snapshot,
                                       std::span<const EffectSnapshot::Pass> passes,
                                       const Circumstances& now) {
    registers_.clear();
    recorded_.clear();
    computed_.clear();
    bool is_possible = true;
    const auto add_if_read = [&](const hlsl::UniformRegister& place) {
        bool by_vertices = false;
        bool by_pixels = false;
        const auto look_into = [&](int shader, bool& reads) {
            if (shader >= 0) {
                const hlsl::UniformUse& use = known(shader).use;
                reads |= place.is_among(use.read);
                is_possible &= !place.is_among(use.indexed);
            }
        };
        for (const EffectSnapshot::Pass& pass : passes) {
            look_into(pass.vertex_shader, by_vertices);
            look_into(pass.pixel_shader, by_pixels);
        }
        is_possible &= !snapshots_.steers_states(place);
        if (by_vertices || by_pixels) {
            registers_.push_back({place, by_pixels});
        }
        return by_vertices || by_pixels;
    };

    const std::vector<bool>& is_set = snapshot.values.set_by_program;
    for (std::size_t i = 0; i < snapshot.recorded; ++i) {
        if (const auto& [place, parameter] = snapshots_.recorded()[i];
            is_set[parameter] && add_if_read(place)) {
            recorded_.push_back(i);
        }
    }
    for (const StandardUse& use : program_.standard.uses()) {
        if (!use.depends_on_world() || is_set[use.parameter] || !standard_value(use, now, {})) {
            continue;
        }
        int rows = 0;
        for (std::size_t i = 0; i < use.registers.size(); ++i) {
            rows |= add_if_read(use.registers[i]) ? 1 << i : 0;
        }
        if (rows != 0) {
            computed_.push_back({&use, static_cast<std::uint8_t>(rows)});
            if (use.quantity == Quantity::matrix) {
                computed_.back().formula.emplace(use, now.view);
            }
        }
    }
    return is_possible;
}

bool EffectInstancer::has_room(const EffectSnapshot::Pass& pass) const {
    const ShaderCode& vertex = program_.data.shaders[pass.vertex_shader].code;
    const std::size_t passed_on = std::ranges::count(registers_, true, &hlsl::InstanceRegister::for_pixels);
    return passed_on == 0 || vertex.outputs.size() + passed_on <= most_varyings;
}

Transient EffectInstancer::allocate(std::size_t count) const {
    return registers_.empty() ? Transient()
                              : program_.device.allocate(count * registers_.size() * sizeof(Vec4));
}

void EffectInstancer::pack(std::span<const DrawRecord> records, const Circumstances& now,
                           std::vector<InstanceRun>& runs) const {
    while (!records.empty()) {
        const auto some = records.first(std::min(records.size(), most_instances_in_a_draw));
        records = records.subspan(some.size());
        Transient instances = allocate(some.size());
        std::byte* place = instances.memory.data();
        for (const DrawRecord& record : some) {
            place =
                write(record.rows(), [&](std::size_t index) { return record.recorded(index); }, now, place);
        }
        runs.push_back({std::move(instances.slice), static_cast<int>(some.size())});
    }
}

} // namespace southpaw::render
