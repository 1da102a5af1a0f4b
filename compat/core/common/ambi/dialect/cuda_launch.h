/* cudaLaunchKernelEx. Priority and an early start only permit another order, so a plain launch obeys them. */
#pragma once

enum cudaLaunchAttributeID {
    cudaLaunchAttributeIgnore = 0,
    cudaLaunchAttributeCooperative = 2,
    cudaLaunchAttributeClusterDimension = 4,
    cudaLaunchAttributeProgrammaticStreamSerialization = 6,
    cudaLaunchAttributePriority = 8,
};

union cudaLaunchAttributeValue {
    int cooperative;
    struct {
        unsigned x, y, z;
    } clusterDim;
    int programmaticStreamSerializationAllowed;
    int priority;
};

struct cudaLaunchAttribute {
    cudaLaunchAttributeID id;
    cudaLaunchAttributeValue val;
};

struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    ambiStream_t stream;
    cudaLaunchAttribute *attrs;
    unsigned numAttrs;
};

inline ambiError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel, void **arguments) {
    if (!config || (config->numAttrs > 0 && !config->attrs))
        return ambiFail(ambiErrorInvalidValue, "cudaLaunchKernelEx: the configuration or its attributes are NULL");
    bool isCooperative = false;
    for (unsigned i = 0; i < config->numAttrs; i++) {
        const cudaLaunchAttributeValue &value = config->attrs[i].val;
        switch ((int)config->attrs[i].id) {
        case cudaLaunchAttributeIgnore:
        case cudaLaunchAttributeProgrammaticStreamSerialization:
        case cudaLaunchAttributePriority: break;
        case cudaLaunchAttributeCooperative: isCooperative = value.cooperative; break;
        case cudaLaunchAttributeClusterDimension:
            if (value.clusterDim.x == 1 && value.clusterDim.y == 1 && value.clusterDim.z == 1) break;
            return ambiFail(ambiErrorNotSupported, "cudaLaunchKernelEx: only NVIDIA's cards have clusters of blocks");
        default: return ambiFail(ambiErrorInvalidValue, "cudaLaunchKernelEx: attribute %u is not known here", i);
        }
    }
    const dim3 grid = config->gridDim, block = config->blockDim;
    if (isCooperative)
        return ambiLaunchCooperativeKernel(kernel, grid, block, arguments, config->dynamicSmemBytes, config->stream);
    return ambiLaunchKernel(kernel, grid, block, arguments, config->dynamicSmemBytes, config->stream);
}

/* Each argument is converted to its parameter's type, as between chevrons. */
template <class... Parameter, class... Argument>
ambiError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameter...),
                               Argument &&...arguments) {
    const auto launch = [&](Parameter... converted) {
        void *addresses[] = {(void *)&converted..., nullptr};
        return cudaLaunchKernelExC(config, (const void *)kernel, addresses);
    };
    return launch(std::forward<Argument>(arguments)...);
}
