#include "peers.h"

static ambiError_t launch(const CallSetting *setting) {
    int argument = 0;
    void *pointer = &argument;
    return cudaLaunchKernel(setting->kernel, ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), &pointer, 0, setting->stream);
}

static ambiError_t copy(const CallSetting *setting) {
    return cudaMemcpyAsync(setting->device, setting->pinned, setting->bytes, cudaMemcpyHostToDevice, setting->stream);
}

static ambiError_t recordEvent(const CallSetting *setting) { return cudaEventRecord(setting->event, setting->stream); }

const Runtime directRuntime = {"CUDA", launch, copy, recordEvent};
