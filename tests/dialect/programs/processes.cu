/* Memory and an event that two processes share. */
#include <sys/wait.h>
#include <unistd.h>

#include <cuda_runtime.h>

#include "check.h"

enum { COUNT = 1 << 19, READ_END = 0, WRITE_END = 1 };

struct Handles {
    cudaIpcMemHandle_t memory;
    cudaIpcEventHandle_t event;
};

__global__ void addToEnds(int *values, int more) { values[threadIdx.x * (COUNT - 1)] += more; }

static void CUDART_CB dawdle(void *) { usleep(100000); }

static void borrow(int fromOwner, int toOwner) {
    Handles handles;
    EXPECT(read(fromOwner, &handles, sizeof handles), sizeof handles);
    int *values = nullptr;
    cudaEvent_t done;
    CHECK(cudaIpcOpenMemHandle((void **)&values, handles.memory, cudaIpcMemLazyEnablePeerAccess));
    CHECK(cudaIpcOpenEventHandle(&done, handles.event));
    CHECK(cudaLaunchHostFunc(0, dawdle, nullptr)); /* so that the owner has to wait */
    addToEnds<<<1, 2>>>(values, 5);
    CHECK(cudaEventRecord(done));
    EXPECT(write(toOwner, "!", 1), 1);
    SYNC();
    CHECK(cudaIpcCloseMemHandle(values));
    EXPECT(cudaIpcCloseMemHandle(values) != cudaSuccess, true);
    CHECK(cudaEventDestroy(done));
}

static void lend(int toBorrower, int fromBorrower, pid_t borrower) {
    int *values = nullptr, ends[2] = {}, status = 0;
    cudaEvent_t done;
    Handles handles;
    CHECK(cudaMalloc(&values, COUNT * sizeof(int)));
    CHECK(cudaMemset(values, 1, COUNT * sizeof(int)));
    SYNC();
    CHECK(cudaEventCreateWithFlags(&done, cudaEventDisableTiming | cudaEventInterprocess));
    CHECK(cudaIpcGetMemHandle(&handles.memory, values));
    CHECK(cudaIpcGetEventHandle(&handles.event, done));
    EXPECT(write(toBorrower, &handles, sizeof handles), sizeof handles);

    char sign = 0;
    EXPECT(read(fromBorrower, &sign, 1), 1);
    CHECK(cudaStreamWaitEvent(0, done));
    CHECK(cudaMemcpy(&ends[0], values, sizeof(int), cudaMemcpyDeviceToHost));
    CHECK(cudaMemcpy(&ends[1], values + COUNT - 1, sizeof(int), cudaMemcpyDeviceToHost));
    EXPECT(ends[0], 0x01010106);
    EXPECT(ends[1], 0x01010106);
    CHECK(cudaEventQuery(done));
    EXPECT(waitpid(borrower, &status, 0), borrower);
    EXPECT(status, 0);

    EXPECT(cudaIpcGetMemHandle(&handles.memory, ends) != cudaSuccess, true);
    CHECK(cudaEventDestroy(done));
    CHECK(cudaFree(values));
}

int main() {
    int down[2], up[2];
    CHECK(pipe(down));
    CHECK(pipe(up));
    const pid_t borrower = fork(); /* before the runtime starts */
    EXPECT(borrower >= 0, true);
    /* With only its own ends open, each sees the other fail. */
    close(borrower ? down[READ_END] : down[WRITE_END]);
    close(borrower ? up[WRITE_END] : up[READ_END]);
    if (borrower == 0) return borrow(down[READ_END], up[WRITE_END]), 0;
    lend(down[WRITE_END], up[READ_END], borrower);
    puts("ok");
}
