/* Copies from global to shared memory, which are done at once and so leave nothing to commit or wait for. */
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>

#ifdef AMBI_DIALECT_KERNELS
namespace ambi {

template <size_t bytes> AMBI_DEVICE void copyAligned(void *to, const void *from) {
    struct __attribute__((aligned(bytes), may_alias)) Chunk {
        unsigned words[bytes / sizeof(unsigned)];
    };
    *static_cast<Chunk *>(to) = *static_cast<const Chunk *>(from);
}

} // namespace ambi

/* `bytes` is 4, 8 or 16, and both addresses are aligned to it. The last `zeros` of them are cleared, and not read. */
AMBI_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t bytes, size_t zeros = 0) {
    if (zeros > 0)
        for (size_t i = 0; i < bytes; i++) ((char *)to)[i] = i + zeros < bytes ? ((const char *)from)[i] : 0;
    else if (bytes == 4) ambi::copyAligned<4>(to, from);
    else if (bytes == 8) ambi::copyAligned<8>(to, from);
    else if (bytes == 16) ambi::copyAligned<16>(to, from);
    else __trap();
}

AMBI_DEVICE void __pipeline_commit() {}
AMBI_DEVICE void __pipeline_wait_prior(size_t) {}
#endif
