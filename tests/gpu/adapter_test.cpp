#include "gpu/adapter_choice.hpp"
#include "gpu/vulkan/range_allocator.hpp"
#include "support/gpu_test.hpp"

#include <map>

namespace southpaw::test {
namespace {

TEST(AdapterChoice, PrefersHardwareAndObeysAName) {
    const std::vector<AdapterInfo> adapters{
        {.name = "Soft Pipe", .kind = AdapterKind::software},
        {.name = "Old Card", .kind = AdapterKind::discrete, .refusal = "it is old"},
        {.name = "Laptop Chip", .kind = AdapterKind::integrated}};
    EXPECT_EQ(gpu::choose_adapter(adapters, ""), 2U);
    EXPECT_EQ(gpu::choose_adapter(adapters, "soft"), 0U);
    EXPECT_ERROR(DeviceError, "'Old Card', but it is old", gpu::choose_adapter(adapters, "old"));
    EXPECT_ERROR(DeviceError, "no usable adapter", gpu::choose_adapter({}, ""));
}

TEST(AdapterChoice, PrefersAGpuWithVulkanAndThenAnyGpu) {
    const std::vector<AdapterInfo> adapters{
        {.name = "WARP", .backend = Backend::d3d11, .kind = AdapterKind::software},
        {.name = "Soft Pipe", .kind = AdapterKind::software},
        {.name = "Card", .backend = Backend::d3d11, .kind = AdapterKind::discrete},
        {.name = "Chip", .kind = AdapterKind::integrated}};
    for (std::size_t count = 1; count <= adapters.size(); ++count) {
        EXPECT_EQ(gpu::choose_adapter(std::span(adapters).first(count), ""), count - 1);
    }
}

TEST(AdapterChoice, SampleCountsFallToOneThatAllFormatsHave) {
    AdapterInfo adapter;
    adapter.formats[static_cast<int>(Format::rgba8)].sample_counts = 1 + 4 + 8;
    adapter.formats[static_cast<int>(Format::depth32)].sample_counts = 1 + 2 + 4;
    EXPECT_EQ(adapter.fit_samples(32, {Format::rgba8, Format::unknown}), 8);
    EXPECT_EQ(adapter.fit_samples(32, {Format::rgba8, Format::depth32}), 4);
    EXPECT_EQ(adapter.fit_samples(3, {Format::rgba8}), 1);
}

TEST(Device, OpensThePreferredAdapterAndNamesWhatItCannot) {
    const Device device(strict_device());
    EXPECT_THAT(list_adapters(),
                testing::Contains(testing::Field(&AdapterInfo::name, device.adapter().name)));
    EXPECT_TRUE(device.adapter().support(Format::bc1).texture);
    EXPECT_FALSE(device.adapter().support(Format::bc1).target);
    EXPECT_ERROR(DeviceError, "has 'Voodoo' in its name", Device({.adapter = "Voodoo"}));
#ifdef _WIN32
    EXPECT_EQ(Device({.backend = Backend::d3d11, .adapter = "warp"}).adapter().kind, AdapterKind::software);
#else
    EXPECT_ERROR(DeviceError, "no d3d11 back end", Device({.backend = Backend::d3d11}));
#endif
    EXPECT_ERROR(UsageError, "1 to 8", Device({.frames_in_flight = 0}));
}

TEST(Device, CanBeMadeAgainAndAgain) {
    for (int round = 0; round < 40; ++round) {
        ASSERT_FALSE(list_adapters().empty()) << round;
    }
}

TEST(RangeAllocator, PartsAreAlignedNeverOverlapAndAllComeBack) {
    constexpr std::uint64_t capacity = 1 << 16;
    gpu::vulkan::RangeAllocator allocator(capacity);
    std::map<std::uint64_t, std::uint64_t> parts;
    std::mt19937 random(3);
    for (int step = 0; step < 4000; ++step) {
        const std::uint64_t size = random() % 900 + 1;
        const std::uint64_t alignment = 1U << random() % 9;
        if (const auto start = allocator.allocate(size, alignment)) {
            ASSERT_EQ(*start % alignment, 0U);
            const auto after = parts.lower_bound(*start);
            ASSERT_LE(*start + size, after != parts.end() ? after->first : capacity);
            ASSERT_TRUE(after == parts.begin() ||
                        std::prev(after)->first + std::prev(after)->second <= *start);
            parts.emplace(*start, size);
        }
        if (random() % 5 < 2) {
            const auto freed =
                parts.extract(std::next(parts.begin(), static_cast<int>(random() % parts.size())));
            allocator.free(freed.key(), freed.mapped());
        }
    }
    for (const auto& [start, size] : parts) {
        allocator.free(start, size);
    }
    EXPECT_TRUE(allocator.unused());
    EXPECT_EQ(allocator.allocate(capacity, 256), 0U);
}

} // namespace
} // namespace southpaw::test
