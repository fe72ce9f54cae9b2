#include "core/misuse.hpp"
#include "gpu/device_core.hpp"

namespace southpaw {

void gpu::ShaderResource::release() {
    device().encoder().forget_pipeline();
    device().cache().forget(code);
}

Shader::Shader(Device& device, ShaderCode code) {
    if (code.spirv.empty()) {
        misuse("the shader '{}' has no code", code.name);
    }
    resource_ = std::make_shared<gpu::ShaderResource>(gpu::Access::core(device), std::move(code));
}

const ShaderCode& Shader::code() const {
    if (!resource_) {
        misuse("the Shader is empty");
    }
    return resource_->code;
}

} // namespace southpaw
