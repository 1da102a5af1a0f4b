/* The same sum of parts, launched while the product drains, which hides the launch. */
#include "add_parts.h"

#include "arguments.h"
#include "instructions.h"

template <class Narrow> static __global__ void addPartsEarly(ambiProduct product, ambiResult parts) {
    ambi::hopper::letNextKernelStart();
    ambi::hopper::awaitPreviousKernel();
    ambi::gemm::addParts<Narrow>(product, parts);
}

ambiError_t ambiAddPartsOnHopper(const ambiProduct *product, const ambiResult *parts, ambiStream_t stream) {
    const auto kernel = product->input == ambiF16    ? addPartsEarly<__half>
                        : product->input == ambiBF16 ? addPartsEarly<ambiBfloat16>
                                                     : addPartsEarly<float>;
    const ambi::gemm::AddingShape shape = ambi::gemm::addingShape(*product);
    cudaLaunchAttribute early = {};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config = {shape.grid, shape.block, 0, stream, &early, 1};
    return ambiRecord(cudaLaunchKernelEx(&config, kernel, *product, *parts), "ambiGemm");
}
