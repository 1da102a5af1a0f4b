/* A pool that two processes share. The borrower is this program again, and inherits the pool's file. */
#include <sys/wait.h>
#include <unistd.h>

#include <cuda_runtime.h>

#include "check.h"

enum { COUNT = 1 << 19, POOL_FILE = 100, PIPE_FILE = 101 };

static const cudaMemAllocationHandleType byFile = cudaMemHandleTypePosixFileDescriptor;

__global__ void addToLast(int *values) { values[COUNT - 1] += 5; }

static void borrow() {
    cudaMemPool_t pool;
    cudaMemPoolPtrExportData exported;
    cudaMemLocation here = {};
    here.type = cudaMemLocationTypeDevice;
    const cudaMemAccessDesc access = {here, cudaMemAccessFlagsProtReadWrite};
    cudaMemAccessFlags flags;
    void *values = nullptr;
    EXPECT(read(PIPE_FILE, &exported, sizeof exported), sizeof exported);
    CHECK(cudaMemPoolImportFromShareableHandle(&pool, (void *)(intptr_t)POOL_FILE, byFile, 0));
    CHECK(cudaMemPoolSetAccess(pool, &access, 1));
    CHECK(cudaMemPoolGetAccess(&flags, pool, &here));
    EXPECT(flags, cudaMemAccessFlagsProtReadWrite);
    CHECK(cudaMemPoolImportPointer(&values, pool, &exported));
    addToLast<<<1, 1>>>((int *)values);
    CHECK(cudaFreeAsync(values, 0));
    SYNC();
    EXPECT(cudaMallocFromPoolAsync(&values, 4, pool, 0) != cudaSuccess, true);
    CHECK(cudaMemPoolDestroy(pool));
}

static void runBorrower(char *program, int poolFile, const cudaMemPoolPtrExportData &exported) {
    int ends[2], status = 0;
    CHECK(pipe(ends));
    EXPECT(write(ends[1], &exported, sizeof exported), sizeof exported);
    const pid_t borrower = fork();
    if (borrower == 0) {
        dup2(poolFile, POOL_FILE);
        dup2(ends[0], PIPE_FILE);
        _exit(execl(program, program, "borrow", nullptr));
    }
    EXPECT(waitpid(borrower, &status, 0), borrower);
    EXPECT(status, 0);
}

static void lend(char *program) {
    cudaMemPool_t pool, plain;
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.handleTypes = byFile;
    cudaMemPoolPtrExportData exported;
    int *values = nullptr, file = -1, last = 0;
    CHECK(cudaMemPoolCreate(&pool, &properties));
    CHECK(cudaMallocFromPoolAsync(&values, COUNT * sizeof(int), pool, 0));
    CHECK(cudaMemset(values, 1, COUNT * sizeof(int)));
    SYNC();
    CHECK(cudaMemPoolExportToShareableHandle(&file, pool, byFile, 0));
    CHECK(cudaMemPoolExportPointer(&exported, values));
    runBorrower(program, file, exported);
    CHECK(cudaMemcpy(&last, values + COUNT - 1, sizeof last, cudaMemcpyDeviceToHost));
    EXPECT(last, 0x01010106);
    CHECK(cudaFreeAsync(values, 0));
    SYNC();
    CHECK(cudaMemPoolDestroy(pool));

    CHECK(cudaDeviceGetDefaultMemPool(&plain, 0));
    EXPECT(cudaMemPoolExportToShareableHandle(&file, plain, byFile, 0) != cudaSuccess, true);
}

int main(int count, char **arguments) {
    if (count > 1) return borrow(), 0;
    int types = 0;
    CHECK(cudaDeviceGetAttribute(&types, cudaDevAttrMemoryPoolSupportedHandleTypes, 0));
#ifdef AMBI_BACKEND_CPU
    EXPECT(types, byFile);
#endif
    if (types & byFile) lend(arguments[0]);
    else puts("this device has no shareable pools to test");
    puts("ok");
}
