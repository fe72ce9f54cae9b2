#include "render/canvas/sprite_atlas.hpp"

#include "core/at_scope_exit.hpp"

#include <algorithm>
#include <utility>

namespace southpaw::render {

namespace {

constexpr int largest_resident = 256;
constexpr int first_page_side = 512;
constexpr int largest_page_side = 2048;
/// More textures than fit must not have the atlas start again in every frame.
constexpr std::uint64_t shortest_page_life = 120;

/// Whether a copy of its top level with 8 bits a channel is as good, and stays so for long.
bool suits_an_atlas(const Texture& texture) {
    const ImageDesc& desc = texture.desc();
    constexpr std::array formats{Format::rgba8, Format::bgra8, Format::bc1,
                                 Format::bc2,   Format::bc3,   Format::bc7};
    return std::max(desc.size.width, desc.size.height) <= largest_resident && desc.mips == 1 &&
           !texture.options().target && !texture.options().writable &&
           std::ranges::find(formats, desc.format) != formats.end();
}

} // namespace

std::optional<Rect> SpriteAtlas::place(const Texture& texture) {
    if (!suits_an_atlas(texture)) {
        return std::nullopt;
    }
    const std::shared_ptr<const void>& token = CanvasCompanion::of(texture).token;
    auto found = residents_.find(token.get());
    if (found == residents_.end()) {
        const std::optional<Rect> place = make_place(texture.size());
        if (!place) {
            return std::nullopt;
        }
        found = residents_.emplace(token.get(), Resident{*place, token}).first;
    }
    return uses_.emplace_back(Use{texture, page_, found->second.place}).place;
}

std::optional<Rect> SpriteAtlas::make_place(Size size) {
    if (const std::optional<Rect> place = packer_.place(size)) {
        return place;
    }
    const int side = page_ ? page_.size().width : 0;
    if (side == largest_page_side && device_.frame_number() < page_frame_ + shortest_page_life) {
        return std::nullopt;
    }
    const bool has_dead = std::ranges::count_if(residents_, [](const auto& entry) {
                              return entry.second.token.use_count() == 1;
                          }) > std::ssize(residents_) / 2;
    const int new_side = std::clamp(has_dead ? side : side * 2, first_page_side, largest_page_side);
    page_ = RenderTarget(device_, {.size = {new_side, new_side}, .depth_format = Format::unknown});
    page_frame_ = device_.frame_number();
    packer_ = assets::ShelfPacker(new_side);
    residents_.clear();
    return packer_.place(size);
}

void SpriteAtlas::update(Premultiplier& copier) {
    const AtScopeExit let_go([this] { uses_.clear(); });
    for (const Use& use : uses_) {
        // Who lives on a page that has been replaced is no longer known.
        Resident* resident =
            use.page == page_ ? &residents_.at(CanvasCompanion::of(use.texture).token.get()) : nullptr;
        if (resident == nullptr ||
            std::exchange(resident->revision, use.texture.revision()) != use.texture.revision()) {
            copier.copy(use.texture, 0, use.page, use.place);
        }
    }
}

} // namespace southpaw::render
