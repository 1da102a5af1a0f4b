#include "peers.h"

static ambiError_t launch(const CallSetting *setting) {
    int argument = 0;
    void *pointer = &argument;
    return hipLaunchKernel(setting->kernel, ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), &pointer, 0, setting->stream);
}

static ambiError_t copy(const CallSetting *setting) {
    return hipMemcpyAsync(setting->device, setting->pinned, setting->bytes, hipMemcpyHostToDevice, setting->stream);
}

static ambiError_t recordEvent(const CallSetting *setting) { return hipEventRecord(setting->event, setting->stream); }

const Runtime directRuntime = {"HIP", launch, copy, recordEvent};
