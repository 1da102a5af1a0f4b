/* Faults in inline PTX, one for each argument. Each line that is to be reported names its kind and its argument. With
 * no argument, the correct form of each runs. */
#include <string.h>

#include "../dialect/programs/check.h"

__global__ void readNeighbour(unsigned *out, bool waits) {
    __shared__ __align__(16) unsigned tile[64];
    const unsigned base = (unsigned)__cvta_generic_to_shared(tile), at = base + 4 * (threadIdx.x ^ 32);
    tile[threadIdx.x] = threadIdx.x;
    if (waits) asm volatile("bar.sync 1, 64;" ::: "memory");
    asm volatile("ld.shared.u32 %0, [%1];" // race: barrier
                 : "=r"(out[threadIdx.x])
                 : "r"(at));
}

__global__ void copyPair(const unsigned *from, int index) {
    __shared__ __align__(8) unsigned pair[2];
    const unsigned to = (unsigned)__cvta_generic_to_shared(pair) + 4 * index;
    asm volatile("cp.async.ca.shared.global [%0], [%1], 8;" ::"r"(to), "l"(from)); // out-of-bounds: copy
}

__global__ void loadPair(unsigned *out) {
    asm volatile("ld.global.v2.u32 {%0, _}, [%1];" : "=r"(out[4]) : "l"(out)); // misaligned-access: vector
}

__global__ void handOver(unsigned *words, bool releases) {
    if (blockIdx.x == 0) {
        words[1] = 1;
        if (releases) asm volatile("st.release.gpu.u32 [%0], 1;" ::"l"(words) : "memory");
        else asm volatile("st.relaxed.gpu.u32 [%0], 1;" ::"l"(words) : "memory");
        return;
    }
    for (unsigned seen = 0; !seen;) asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(seen) : "l"(words) : "memory");
    asm volatile("st.u32 [%0+4], 2;" ::"l"(words) : "memory"); // race: order
}

int main(int count, char **arguments) {
    const auto is = [=](const char *name) { return count > 1 && strcmp(arguments[1], name) == 0; };
    readNeighbour<<<1, 64>>>(managed<unsigned>(64), !is("barrier"));
    copyPair<<<1, 1>>>(managed<unsigned>(2), is("copy") ? 2 : 0);
    handOver<<<2, 1>>>(managed<unsigned>(2), !is("order"));
    loadPair<<<1, 1>>>(managed<unsigned>(8) + is("vector"));
    SYNC();
    puts("ok");
}
