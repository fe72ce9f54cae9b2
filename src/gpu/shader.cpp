#include "core/misuse.hpp"
#include "gpu/d3d11/bytecode.hpp"
#include "gpu/device_core.hpp"

namespace southpaw {

void gpu::ShaderResource::release() {
    device().encoder().forget_pipeline();
    device().cache().forget(code);
}

const std::vector<gpu::Sampling>& gpu::ShaderResource::samplings() const {
    if (!samplings_) {
        samplings_ = code.spirv.empty() ? d3d11::find_bytecode_samplings(code) : find_samplings(code);
    }
    return *samplings_;
}

Shader::Shader(Device& device, ShaderCode code) {
    gpu::check_form(code, device.adapter());
    resource_ = std::make_shared<gpu::ShaderResource>(gpu::Access::core(device), std::move(code));
}

const ShaderCode& Shader::code() const {
    if (!resource_) {
        misuse("the Shader is empty");
    }
    return resource_->code;
}

} // namespace southpaw
