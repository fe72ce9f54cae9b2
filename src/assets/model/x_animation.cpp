#include "assets/model/x_animation.hpp"

#include "assets/model/x_fields.hpp"

#include <array>

namespace southpaw::assets {

namespace {

constexpr double default_ticks_per_second = 4800; // As in D3DX.

template <class T>
void add_key(Track<T>& track, float time, T value) {
    track.times.push_back(time);
    track.values.push_back(value);
}

void read_keys(Fields fields, double ticks_per_second, Channel& channel) {
    // The documentation gives matrices the type 3, and D3DX writes 4.
    enum class Type : std::uint8_t { rotation, scale, translation };
    constexpr std::array<std::size_t, 5> sizes{4, 3, 3, 16, 16};
    const std::uint32_t type = fields.index(sizes.size());
    for (std::size_t left = fields.count(); left > 0; --left) {
        const auto time = static_cast<float>(fields.next() / ticks_per_second);
        if (const std::size_t size = fields.count(); size != sizes[type]) {
            fields.fail(fmt::format("of type {} has a key of {} numbers", type, size));
        }
        switch (static_cast<Type>(type)) {
        case Type::rotation: {
            const Vec4 stored = fields.vec4(); // w comes first, and it is the inverse of D3DX's quaternion.
            add_key(channel.rotation, time, Quaternion{stored[1], stored[2], stored[3], stored[0]}.inverse());
            break;
        }
        case Type::scale: add_key(channel.scale, time, fields.vec3()); break;
        case Type::translation: add_key(channel.translation, time, fields.vec3()); break;
        default:
            const Transform parts = Transform::from_matrix(fields.matrix());
            add_key(channel.scale, time, parts.scale);
            add_key(channel.rotation, time, parts.rotation);
            add_key(channel.translation, time, parts.translation);
        }
    }
    fields.expect_end();
}

void add_channel(const XObject& animation, double ticks_per_second, Clip& clip, ModelBuilder& builder) {
    const auto target =
        std::ranges::find_if(animation.children, [](auto& c) { return c.is("") || c.is("Frame"); });
    const std::string name = target == animation.children.end() ? "" : target->name;
    const std::optional<int> node = name.empty() ? std::nullopt : builder.find_node(name);
    if (!node) {
        builder.warn(fmt::format("the animation of '{}' is ignored: no frame has that name", name));
        return;
    }
    Channel& channel = clip.channels.emplace_back(Channel{*node});
    for (const XObject& child : animation.children) {
        if (child.is("AnimationKey")) {
            // Two lists may set one part, as when matrices follow rotations, and then the later stands.
            Channel keys;
            read_keys({child, builder.file()}, ticks_per_second, keys);
            const auto take = [](auto& from, auto& to) {
                if (!from.times.empty()) {
                    to = std::move(from);
                }
            };
            take(keys.scale, channel.scale);
            take(keys.rotation, channel.rotation);
            take(keys.translation, channel.translation);
        }
    }
}

double tick_rate(const XObject& object, const std::filesystem::path& file) {
    Fields fields(object, file);
    const double rate = fields.next();
    if (rate <= 0) {
        fields.fail(fmt::format("is {}", rate));
    }
    return rate;
}

} // namespace

void read_x_clips(const XObject& root, ModelBuilder& builder) {
    // A rate holds for the sets after it, and the first for those before it too.
    const auto is_rate = [](const XObject& object) { return object.is("AnimTicksPerSecond"); };
    const auto first = std::ranges::find_if(root.children, is_rate);
    double rate = first == root.children.end() ? default_ticks_per_second : tick_rate(*first, builder.file());

    Clip loose; // The oldest files have no sets.
    for (const XObject& object : root.children) {
        if (is_rate(object)) {
            rate = tick_rate(object, builder.file());
        } else if (object.is("Animation")) {
            add_channel(object, rate, loose, builder);
        } else if (object.is("AnimationSet")) {
            Clip clip{object.name};
            for (const XObject& child : object.children) {
                if (is_rate(child)) {
                    rate = tick_rate(child, builder.file());
                } else if (child.is("Animation")) {
                    add_channel(child, rate, clip, builder);
                } else if (child.is("")) {
                    builder.warn(fmt::format("the reference to animation '{}' is not supported", child.name));
                }
            }
            builder.add_clip(std::move(clip));
        }
    }
    if (!loose.channels.empty()) {
        builder.add_clip(std::move(loose));
    }
}

} // namespace southpaw::assets
