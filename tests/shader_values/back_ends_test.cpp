#include "shader_values/random_programs.hpp"

namespace southpaw::test {
namespace {

Device device_on(Backend backend) {
    DeviceDesc desc = strict_device();
    desc.backend = backend;
    return Device(desc);
}

TEST(RandomPrograms, GiveTheSameResultsOnBothBackEnds) {
    Device direct3d = device_on(Backend::d3d11);
    Device vulkan = device_on(Backend::vulkan);
    compare_random_programs(direct3d, std::bind_front(run_program, std::ref(vulkan)));
}

} // namespace
} // namespace southpaw::test
