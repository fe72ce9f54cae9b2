// FBX has a curve for each of a node's nine numbers, with Euler angles and pivots. They are sampled here into
// tracks of plain transforms.

#include "assets/model/fbx_animation.hpp"

#include <algorithm>
#include <bit>

namespace southpaw::assets {

namespace {

constexpr double fbx_ticks_per_second = 46186158000;
constexpr std::array<std::string_view, 3> motion_names{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};
constexpr std::array<std::string_view, 3> axis_names{"d|X", "d|Y", "d|Z"};
constexpr std::array<std::array<int, 3>, 6> rotation_orders{
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};

Quaternion euler(Vec3 degrees, int order = 0) {
    Quaternion turn;
    for (const int axis : rotation_orders[order]) {
        Vec3 direction(0);
        direction[axis] = 1;
        turn = turn * Quaternion::rotation(direction, radians(degrees[axis]));
    }
    return turn;
}

class FbxCurve {
public:
    FbxCurve(const FbxObject& curve, ModelBuilder& builder) {
        const std::vector<double>& times = curve["KeyTime"].numbers;
        const std::vector<double>& values = curve["KeyValueFloat"].numbers;
        if (times.size() != values.size() || !std::ranges::is_sorted(times) ||
            !std::ranges::all_of(times, [](double time) { return std::isfinite(time); })) {
            refuse("is damaged: the times of a curve are out of order, or not as many as its values");
        }
        builder.spend(curve.search_cost() + times.size() * sizeof(Key) / sizeof(double));
        for (std::size_t i = 0; i < times.size(); ++i) {
            keys_.push_back({times[i] / fbx_ticks_per_second, values[i]});
        }
        read_shapes(curve);
    }

    bool empty() const { return keys_.empty(); }

    void append_times(std::vector<double>& times) const {
        std::ranges::transform(keys_, std::back_inserter(times), &Key::time);
    }

    /// At a step, `arriving` asks for the value before it.
    double at(double time, bool arriving) const {
        const auto next = arriving ? std::ranges::lower_bound(keys_, time, {}, &Key::time)
                                   : std::ranges::upper_bound(keys_, time, {}, &Key::time);
        if (next == keys_.begin() || next == keys_.end()) {
            return next == keys_.begin() ? keys_.front().value : keys_.back().value;
        }
        const Key& key = next[-1];
        const double span = next->time - key.time;
        const double t = (time - key.time) / span;
        if ((key.flags & constant) != 0) {
            return (key.flags & constant_next) != 0 && t > 0 ? next->value : key.value;
        }
        if ((key.flags & cubic) == 0) {
            return std::lerp(key.value, next->value, t);
        }
        return std::lerp(key.value, next->value, t * t * (3 - 2 * t)) +
               (key.leaving * (1 - t) - key.arriving_next * t) * span * t * (1 - t);
    }

private:
    static constexpr std::uint32_t constant = 0x2;
    static constexpr std::uint32_t cubic = 0x8;
    static constexpr std::uint32_t constant_next = 0x100;
    static constexpr std::uint32_t given_slopes = 0x400;

    struct Key {
        double time = 0;
        double value = 0;
        std::uint32_t flags = 0; ///< These three shape the curve as far as the next key.
        double leaving = 0;
        double arriving_next = 0;
    };

    static std::uint32_t bits_of(double number) {
        return std::abs(number) < 0x1p32 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number)) : 0;
    }

    /// Level at a peak and at either end, and otherwise from neighbour to neighbour without overshooting.
    double automatic_slope(std::size_t i) const {
        if (i == 0 || i + 1 >= keys_.size()) {
            return 0;
        }
        const auto slope = [&](std::size_t a, std::size_t b) {
            return keys_[b].time > keys_[a].time
                       ? (keys_[b].value - keys_[a].value) / (keys_[b].time - keys_[a].time)
                       : 0;
        };
        const double steepest = 3 * std::min(std::abs(slope(i - 1, i)), std::abs(slope(i, i + 1)));
        return slope(i - 1, i) * slope(i, i + 1) > 0 ? std::clamp(slope(i - 1, i + 1), -steepest, steepest)
                                                     : 0;
    }

    /// Runs of keys share their flags and four numbers, which the text form spells as the bits of floats.
    void read_shapes(const FbxObject& curve) {
        const std::vector<double>& runs = curve["KeyAttrRefCount"].numbers;
        const std::vector<double>& flags = curve["KeyAttrFlags"].numbers;
        const FbxRecord& data = curve["KeyAttrDataFloat"];
        const auto real = [&](std::size_t i) -> double {
            return data.has_reals ? data.numbers[i] : std::bit_cast<float>(bits_of(data.numbers[i]));
        };
        std::size_t i = 0;
        for (std::size_t run = 0; run < std::min({runs.size(), flags.size(), data.numbers.size() / 4});
             ++run) {
            for (std::uint32_t left = bits_of(runs[run]); left > 0 && i < keys_.size(); --left, ++i) {
                Key& key = keys_[i];
                key.flags = bits_of(flags[run]);
                const bool is_given = (key.flags & given_slopes) != 0;
                key.leaving = is_given ? real(4 * run) : automatic_slope(i);
                key.arriving_next = is_given ? real(4 * run + 1) : automatic_slope(i + 1);
            }
        }
    }

    std::vector<Key> keys_;
};

/// How a clip moves one model.
struct FbxMover {
    struct Driven {
        std::size_t part = 0; ///< Of the motion.
        int axis = 0;
        FbxCurve curve;
    };

    const FbxNode* node = nullptr;
    FbxMotion still; ///< For the numbers that have no curve.
    std::vector<Driven> curves;
    std::vector<double> key_times;

    void add(const FbxObject& curve_node, std::size_t part, ModelBuilder& builder) {
        for (int axis = 0; axis < 3; ++axis) {
            const FbxProperties& values = curve_node.properties;
            still[part][axis] = static_cast<float>(values.number(axis_names[axis], still[part][axis]));
            const auto link = std::ranges::find(curve_node.inputs, axis_names[axis], &FbxLink::property);
            if (link == curve_node.inputs.end()) {
                continue;
            }
            FbxCurve curve(*link->object, builder);
            std::erase_if(curves, [&](const Driven& old) { return old.part == part && old.axis == axis; });
            if (!curve.empty()) {
                curve.append_times(key_times);
                curves.push_back({part, axis, std::move(curve)});
            }
        }
    }

    FbxMotion at(double time, bool arriving) const {
        FbxMotion motion = still;
        for (const auto& [part, axis, curve] : curves) {
            motion[part][axis] = static_cast<float>(curve.at(time, arriving));
        }
        return motion;
    }
};

/// The times of the keys from `start` to `stop`, and about thirty a second between those that are far apart.
std::vector<double> sample_times(std::vector<double> keys, double start, double stop, ModelBuilder& builder) {
    constexpr double rate = 30;
    constexpr double most_steps = 256;
    constexpr std::size_t numbers_per_sample = 13;
    std::erase_if(keys, [&](double time) { return time <= start || time >= stop; });
    keys.push_back(stop);
    std::ranges::sort(keys);
    std::vector<double> times{start};
    for (const double key : keys) {
        const double from = times.back();
        if (key > from) {
            const auto steps = static_cast<int>(std::clamp(std::round((key - from) * rate), 1.0, most_steps));
            builder.spend(steps * numbers_per_sample);
            for (int step = 1; step <= steps; ++step) {
                times.push_back(std::lerp(from, key, static_cast<double>(step) / steps));
            }
        }
    }
    return times;
}

Channel sampled(const FbxMover& mover, double start, double stop, ModelBuilder& builder) {
    Channel channel{mover.node->node};
    const auto add = [&](double time, const FbxMotion& motion) {
        const Transform transform = mover.node->joint.transform(motion);
        channel.scale.times.push_back(static_cast<float>(time - start));
        channel.scale.values.push_back(transform.scale);
        channel.rotation.values.push_back(transform.rotation);
        channel.translation.values.push_back(transform.translation);
    };
    for (const double time : sample_times(mover.key_times, start, stop, builder)) {
        const FbxMotion motion = mover.at(time, false);
        if (const FbxMotion before = mover.at(time, true); before != motion) {
            add(time, before);
        }
        add(time, motion);
    }
    channel.rotation.times = channel.translation.times = channel.scale.times;
    return channel;
}

/// By their nodes.
std::map<int, FbxMover> movers_of(const FbxObject& layer, const FbxNodes& nodes, ModelBuilder& builder) {
    std::map<int, FbxMover> movers;
    builder.spend(layer.search_cost());
    for (const FbxObject* curve_node : layer.inputs_of("AnimationCurveNode")) {
        builder.spend(curve_node->outputs.size() * curve_node->search_cost());
        for (const auto& [target, property] : curve_node->outputs) {
            const auto node = nodes.find(target);
            const std::size_t part = std::ranges::find(motion_names, property) - motion_names.begin();
            if (node != nodes.end() && part < motion_names.size()) {
                const FbxMover at_rest{&node->second, node->second.joint.rest()};
                movers.try_emplace(node->second.node, at_rest).first->second.add(*curve_node, part, builder);
            }
        }
    }
    return movers;
}

} // namespace

FbxJoint::FbxJoint(const FbxProperties& model, const FbxJoint* parent)
    : rest_{model.vector(motion_names[0], Vec3(0)), model.vector(motion_names[1], Vec3(0)),
            model.vector(motion_names[2], Vec3(1))},
      rotation_pivot_(model.vector("RotationPivot", Vec3(0))),
      rotation_offset_(model.vector("RotationOffset", Vec3(0))),
      scaling_pivot_(model.vector("ScalingPivot", Vec3(0))),
      scaling_offset_(model.vector("ScalingOffset", Vec3(0))) {
    if (model.number("RotationActive", 0) != 0) {
        const double order = model.number("RotationOrder", 0);
        rotation_order_ = is_index(order, rotation_orders.size()) ? static_cast<int>(order) : 0;
        before_ = euler(model.vector("PostRotation", Vec3(0))).inverse();
        after_ = euler(model.vector("PreRotation", Vec3(0)));
    }
    constexpr double ignores_parent_scale = 2; // As Maya's joints do.
    if (parent != nullptr && model.number("InheritType", 0) == ignores_parent_scale) {
        for (int axis = 0; axis < 3; ++axis) {
            undone_scale_[axis] = parent->rest_[2][axis] != 0 ? parent->rest_[2][axis] : 1;
        }
    }
}

Transform FbxJoint::transform(const FbxMotion& motion) const {
    const auto& [translation, angles, own_scale] = motion;
    const Vec3 scale = own_scale / undone_scale_;
    const Quaternion rotation = before_ * euler(angles, rotation_order_) * after_;
    const Vec3 scaled_origin = scaling_pivot_ - scaling_pivot_ * scale + scaling_offset_;
    return {scale, rotation,
            rotation.rotate(scaled_origin - rotation_pivot_) + rotation_pivot_ + rotation_offset_ +
                translation};
}

Transform geometric_transform(const FbxProperties& model) {
    return {model.vector("GeometricScaling", Vec3(1)), euler(model.vector("GeometricRotation", Vec3(0))),
            model.vector("GeometricTranslation", Vec3(0))};
}

void add_fbx_clip(const FbxObject& stack, const FbxNodes& nodes, ModelBuilder& builder) {
    std::map<int, FbxMover> movers;
    for (const FbxObject* layer : stack.inputs_of("AnimationLayer")) {
        std::map<int, FbxMover> found = movers_of(*layer, nodes, builder);
        if (movers.empty()) {
            movers = std::move(found);
        } else if (!found.empty()) {
            builder.warn(fmt::format("only the first layer of clip '{}' is used", stack.name));
        }
    }
    std::vector<double> times;
    for (const auto& [node, mover] : movers) {
        times.insert(times.end(), mover.key_times.begin(), mover.key_times.end());
    }
    if (times.empty()) {
        return;
    }
    double start = stack.properties.number("LocalStart", 0) / fbx_ticks_per_second;
    double stop = stack.properties.number("LocalStop", 0) / fbx_ticks_per_second;
    if (!std::isfinite(stop - start) || stop <= start) {
        start = std::ranges::min(times);
        stop = std::ranges::max(times);
    }
    Clip clip{stack.name};
    for (const auto& [node, mover] : movers) {
        clip.channels.push_back(sampled(mover, start, stop, builder));
    }
    builder.add_clip(std::move(clip));
}

} // namespace southpaw::assets
