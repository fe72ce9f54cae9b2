#include "core/misuse.hpp"
#include "gpu/device_core.hpp"

#include <algorithm>
#include <utility>

namespace southpaw {

using gpu::Access;
using gpu::TextureResource;

namespace {

/// Why the adapter cannot make this texture, or nothing if it can.
std::string texture_fault(const ImageDesc& desc, const TextureOptions& options, const AdapterInfo& adapter) {
    if (std::string fault = desc.fault(); !fault.empty()) {
        return fault;
    }
    const FormatSupport& support = adapter.support(desc.format);
    const FormatInfo& format = format_info(desc.format);
    if (!support.texture || (options.target && !support.target) || (options.writable && !support.writable)) {
        const char* use = !support.texture                        ? "textures"
                          : options.writable && !support.writable ? "writable textures"
                                                                  : "targets";
        return fmt::format("{} has no {} of format {}", adapter.name, use, format.name);
    }
    const bool volume = desc.kind == ImageKind::volume;
    const int longest = volume ? adapter.limits.volume_side : adapter.limits.texture_side;
    if (std::max({desc.size.width, desc.size.height, desc.depth}) > longest ||
        desc.layers > adapter.limits.texture_layers) {
        return fmt::format("{} allows sides of {} and {} layers", adapter.name, longest,
                           adapter.limits.texture_layers);
    }
    if (volume && (options.target || format.depth)) {
        return "a volume can be neither a target nor of a depth format";
    }
    if (options.samples < 1) {
        return "its sample count is below 1";
    }
    if (options.samples > 1 &&
        (!options.target || options.writable || desc.kind != ImageKind::flat || desc.mips > 1)) {
        return "only a flat target that has no mips and is not writable can be multisampled";
    }
    return {};
}

void check_region(const ImageDesc& desc, const TextureRegion& region) {
    if (region.mip < 0 || region.mip >= desc.mips) {
        misuse("the texture has no mip level {}", region.mip);
    }
    const ImageLevel level = desc.level(region.mip);
    const int block = format_info(desc.format).block_side;
    const auto fits = [block](int start, int length, int side) {
        return start >= 0 && length > 0 && length <= side - start && start % block == 0 &&
               (length % block == 0 || start + length == side);
    };
    const Rect& rect = region.rect;
    if (!fits(rect.x, rect.width, level.size.width) || !fits(rect.y, rect.height, level.size.height) ||
        region.layer < 0 || region.layer >= desc.layers * level.depth) {
        misuse("{}x{} at ({}, {}) in layer {} is not a region{} of a {}x{} level", rect.width, rect.height,
               rect.x, rect.y, region.layer, block > 1 ? " of whole blocks" : "", level.size.width,
               level.size.height);
    }
}

void copy_rows(const std::byte* from, std::size_t from_pitch, std::byte* to, std::size_t to_pitch,
               const ImageLevel& shape) {
    for (std::size_t row = 0; row < shape.byte_count / shape.row_bytes; ++row) {
        std::copy_n(from + row * from_pitch, shape.row_bytes, to + row * to_pitch);
    }
}

} // namespace

TextureResource::TextureResource(std::shared_ptr<DeviceCore> device, const ImageDesc& desc,
                                 TextureOptions options, std::optional<Image> content, ImageSource source)
    : Resource(std::move(device)), desc_(desc), options_(std::move(options)), source_(std::move(source)) {
    make(content);
    if (!source_) {
        content_ = std::move(content);
    }
}

std::string TextureResource::label() const {
    return options_.name.empty() ? "the texture" : fmt::format("texture '{}'", printable(options_.name));
}

void TextureResource::release() {
    device().retire(std::move(object_));
    device().retire(std::move(resolved_));
}

void TextureResource::restore() {
    if (source_ && !device().is_lost()) {
        make(content_from_source());
    } else {
        make(content_);
    }
}

Image TextureResource::content_from_source() const {
    try {
        Image image = source_();
        image.set_alpha_mode(desc_.alpha);
        if (image.desc() != desc_) {
            throw Error("its source now has another size or format");
        }
        return image;
    } catch (const std::exception& error) {
        device().log().warning(fmt::format("{} is left blank: {}", label(), error.what()));
        return Image(desc_);
    }
}

void TextureResource::make(const std::optional<Image>& content) {
    Driver& driver = device().between_passes();
    if (const std::string fault = texture_fault(desc_, options_, driver.adapter()); !fault.empty()) {
        misuse("cannot make {}: {}", label(), fault);
    }
    const FormatInfo& format = format_info(desc_.format);
    if (content && (options_.samples > 1 || format.depth)) {
        misuse("cannot make {}: a multisampled or depth texture takes no texels", label());
    }
    const Bytes zeros(!content && format.compressed() ? desc_.byte_count() : 0); // GPUs cannot clear these.
    options_.samples = driver.adapter().fit_samples(options_.samples, {desc_.format});
    object_ = make_named(
        label(), [&] { return driver.make_texture(desc_, options_, content ? content->bytes() : zeros); });
    if (mips_are_generated_) {
        driver.generate_mips(object());
    }
    made_revision_ = ++revision;
}

void TextureResource::swap_content(TextureResource& other) {
    device().check_owns(other, "replacement");
    if (options_.target || other.options_.target) {
        misuse("a target can neither replace a texture nor be replaced");
    }
    if (desc_.kind != other.desc_.kind) {
        misuse("{} cannot change between flat, cube and volume while it is in use", label());
    }
    device().after_draws(); // The encoder forgets what is bound with the end of the pass.
    std::swap(desc_, other.desc_);
    std::swap(options_, other.options_);
    std::swap(content_, other.content_);
    std::swap(source_, other.source_);
    std::swap(mips_are_generated_, other.mips_are_generated_);
    std::swap(object_, other.object_);
    for (TextureResource* texture : {this, &other}) {
        texture->companion.reset();
        ++texture->revision;
    }
}

gpu::TextureObject& TextureResource::resolved() {
    if (options_.samples == 1) {
        return object();
    }
    if (format_info(desc_.format).depth || format_info(desc_.format).kind != NumberKind::floating) {
        misuse("{} is multisampled {}, which cannot be resolved; read it as a Texture2DMS", label(),
               format_info(desc_.format).name);
    }
    if (resolved_revision_ != revision) {
        Driver& driver = device().between_passes();
        if (!resolved_) {
            resolved_ = driver.make_texture(desc_, {.name = options_.name}, {});
        }
        driver.resolve(object(), *resolved_);
        resolved_revision_ = revision;
    }
    return *resolved_;
}

void TextureResource::write(const TextureRegion& region, std::span<const std::byte> texels,
                            std::size_t pitch) {
    const FormatInfo& format = format_info(desc_.format);
    if (options_.samples > 1 || format.depth) {
        misuse("{} cannot be written: it is multisampled or of a depth format", label());
    }
    check_region(desc_, region);
    const ImageLevel part = ImageDesc{{region.rect.width, region.rect.height}, desc_.format}.level(0);
    const std::size_t rows = part.byte_count / part.row_bytes;
    pitch = pitch != 0 ? pitch : part.row_bytes;
    if (pitch < part.row_bytes || texels.size() < part.row_bytes ||
        (texels.size() - part.row_bytes) / pitch < rows - 1) {
        misuse("the region has {} rows of {} bytes, but {} bytes with a pitch of {} were given", rows,
               part.row_bytes, texels.size(), pitch);
    }
    Driver& driver = region.unused ? device().between_passes() : device().after_draws();
    if (pitch == part.row_bytes || rows == 1) {
        driver.write_texture(object(), region, texels.first(part.byte_count));
    } else {
        Bytes packed(part.byte_count);
        copy_rows(texels.data(), pitch, packed.data(), part.row_bytes, part);
        driver.write_texture(object(), region, packed);
    }
    ++revision;

    if (!content_) {
        content_ = source_ ? content_from_source() : Image(desc_);
        source_ = {};
    }
    // A volume's slices follow each other inside a level, and its layer is always 0.
    const bool volume = desc_.kind == ImageKind::volume;
    const ImageLevel level = desc_.level(region.mip, volume ? 0 : region.layer);
    const std::size_t start = level.offset + (volume ? level.byte_count / level.depth * region.layer : 0) +
                              region.rect.y / format.block_side * level.row_bytes +
                              region.rect.x / format.block_side * format.block_bytes;
    copy_rows(texels.data(), pitch, &content_->bytes()[start], level.row_bytes, part);
    mips_are_generated_ = mips_are_generated_ && region.mip == 0;
}

void TextureResource::generate_mips() {
    Driver& driver = device().after_draws();
    const FormatSupport& support = driver.adapter().support(desc_.format);
    if (!support.target || !support.filter || format_info(desc_.format).depth) {
        misuse("the GPU cannot make mips for {}, which is {}", label(), format_info(desc_.format).name);
    }
    if (desc_.mips > 1) {
        driver.generate_mips(object());
        mips_are_generated_ = true;
        ++revision;
    }
}

Image TextureResource::read() {
    if (format_info(desc_.format).stencil) {
        misuse("{} has stencil, and cannot be read back", label());
    }
    if (desc_.format == Format::depth16 && desc_.mips * desc_.layers > 1) {
        misuse("{} is depth16 with several mips or layers, and cannot be read back", label());
    }
    Image image(desc_);
    device().read_back(label(), options_.target || options_.writable,
                       [&] { device().driver().read_texture(resolved(), image.bytes()); });
    return image;
}

TextureResource& Access::resource(const Texture& texture) {
    if (!texture) {
        misuse("the Texture is empty");
    }
    return *texture.resource_;
}

std::vector<ImageSource> split_source(std::size_t count, std::function<std::vector<Image>()> read_all) {
    struct Shelf {
        std::function<std::vector<Image>()> read_all;
        std::vector<std::optional<Image>> images;
    };
    const auto shelf =
        std::make_shared<Shelf>(Shelf{std::move(read_all), std::vector<std::optional<Image>>(count)});
    std::vector<ImageSource> sources;
    sources.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        sources.emplace_back([shelf, i] {
            if (!shelf->images[i]) {
                std::vector<Image> all = shelf->read_all();
                if (all.size() != shelf->images.size()) {
                    throw Error(fmt::format("its source now has {} images, not {}", all.size(),
                                            shelf->images.size()));
                }
                std::ranges::move(all, shelf->images.begin());
            }
            return *std::exchange(shelf->images[i], std::nullopt);
        });
    }
    return sources;
}

Texture::Texture(Device& device, Image image, TextureOptions options, ImageSource source) {
    const ImageDesc desc = image.desc();
    resource_ = std::make_shared<TextureResource>(Access::core(device), desc, std::move(options),
                                                  std::move(image), std::move(source));
}

Texture::Texture(Device& device, const ImageDesc& desc, TextureOptions options)
    : resource_(
          std::make_shared<TextureResource>(Access::core(device), desc, std::move(options), std::nullopt)) {}

const ImageDesc& Texture::desc() const {
    return Access::resource(*this).desc();
}

const TextureOptions& Texture::options() const {
    return Access::resource(*this).options();
}

void Texture::write(const TextureRegion& region, std::span<const std::byte> texels, std::size_t pitch) const {
    Access::resource(*this).write(region, texels, pitch);
}

void Texture::generate_mips() const {
    Access::resource(*this).generate_mips();
}

Image Texture::read() const {
    return Access::resource(*this).read();
}

void Texture::replace(const Texture& fresh) const {
    Access::resource(*this).swap_content(Access::resource(fresh));
}

std::uint64_t Texture::revision() const {
    return Access::resource(*this).revision;
}

std::any& Texture::companion() const {
    return Access::resource(*this).companion;
}

} // namespace southpaw
