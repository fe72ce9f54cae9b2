#include "gpu/cache_file.hpp"
#include "support/files.hpp"
#include "support/gpu_test.hpp"

#include <thread>

namespace southpaw::test {
namespace {

namespace fs = std::filesystem;

TEST(CacheFile, TestsLeaveTheUsersFolderAlone) {
    EXPECT_EQ(gpu::cache_folder({}), "");
    EXPECT_EQ(gpu::cache_folder({.cache_folder = "mine"}), "mine");
}

TEST(CacheFile, AnyDamageOrAnotherVersionReadsAsEmpty) {
    const TempFolder folder;
    const gpu::CacheFile cache(folder / "new/a.cache", 1);
    const Bytes content(20, std::byte{7});
    EXPECT_EQ(cache.read(), Bytes());
    cache.write(content);
    EXPECT_EQ(cache.read(), content);
    EXPECT_EQ(gpu::CacheFile(folder / "new/a.cache", 2).read(), Bytes());

    const std::string whole = content_of(folder / "new/a.cache");
    for (std::size_t i = 0; i < whole.size(); ++i) {
        std::string flipped = whole;
        flipped[i] ^= 1;
        for (const std::string& damaged : {flipped, whole.substr(0, i)}) {
            folder.write("new/a.cache", damaged);
            EXPECT_EQ(cache.read(), Bytes());
        }
    }
    EXPECT_NO_THROW(gpu::CacheFile(folder / "new/a.cache/below", 1).write(content));
}

TEST(CacheFile, WritersAtOnceLeaveOneWholeFile) {
    const TempFolder folder;
    const gpu::CacheFile cache(folder / "a.cache", 1);
    const auto work = [&](std::size_t size) {
        for (int round = 0; round < 30; ++round) {
            cache.write(Bytes(size));
            EXPECT_THAT(cache.read().size(), testing::AnyOf(100U, 50'000U));
        }
    };
    std::thread other(work, 100);
    work(50'000);
    other.join();
    EXPECT_EQ(std::ranges::distance(fs::directory_iterator(folder.path())), 1);
}

using CachedDevice = GpuTest;

TEST_F(CachedDevice, ItDrawsWithANewAWarmAndADamagedCacheAndMendsTheLast) {
    if (device.adapter().backend != Backend::vulkan) {
        GTEST_SKIP() << "only Vulkan has this cache";
    }
    const TempFolder folder;
    DeviceDesc cached = strict_device();
    cached.cache_folder = folder / "données";
    use_pixel_shader("float4 main() : SV_Target { return 1; }");
    const auto run = [&] {
        device.reset(cached);
        cover();
        EXPECT_EQ(picture().at(0, 0), white);
        device.reset(strict_device());
        return fs::directory_iterator(*cached.cache_folder)->path();
    };
    const fs::path file = run();
    const std::uintmax_t first_size = fs::file_size(file);
    EXPECT_EQ(fs::file_size(run()), first_size);
    fs::resize_file(file, first_size / 2);
    EXPECT_EQ(fs::file_size(run()), first_size);
}

} // namespace
} // namespace southpaw::test
