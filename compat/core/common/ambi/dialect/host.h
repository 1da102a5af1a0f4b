/* What both dialects add to ambi's host API, in C and C++: the forms of a call that ambi does not have. */
#pragma once

/* The vendors' headers bring these in, and programs rely on it. */
#include <limits.h>
#include <string.h>

#include <ambi/runtime.h>

#include <ambi/on/host.h>

#include <ambi/dialect/library_types.h>
#include <ambi/dialect/posed_architecture.h>
#include <ambi/dialect/properties.h>
#include <ambi/dialect/tuning_hints.h>

static inline ambiError_t ambiGraphInstantiateWithLog(ambiGraphExec_t *executable, ambiGraph_t graph,
                                                      ambiGraphNode_t *errorNode, char *log, size_t logBytes) {
    if (errorNode) *errorNode = NULL;
    const ambiError_t status = ambiGraphInstantiateWithFlags(executable, graph, 0);
    if (log && logBytes > 0) snprintf(log, logBytes, "%s", status == ambiSuccess ? "" : ambiGetErrorDetail());
    return status;
}

/* A program compares a version with its own vendor's numbers, which the back end's would not fit. */
static inline ambiError_t ambiGivePosedVersion(int *version, int posed) {
    AMBI_TRY(ambiRuntimeGetVersion(version));
    *version = posed;
    return ambiSuccess;
}

/* Every card that ambi supports has banks of four bytes, whatever a program asks for. */
typedef enum ambiSharedMemConfig { ambiBanksDefault, ambiBanksFourByte, ambiBanksEightByte } ambiSharedMemConfig;

static inline ambiError_t ambiDeviceSetSharedMemConfig(ambiSharedMemConfig banks) {
    return banks <= ambiBanksEightByte ? ambiSuccess : ambiRecordFailure(ambiErrorInvalidValue, __func__);
}

/* A profiler records the whole run, which includes any part that a program asks for. */
static inline ambiError_t ambiProfilerStart(void) { return ambiSuccess; }
static inline ambiError_t ambiProfilerStop(void) { return ambiSuccess; }

/* An external record is a node of a graph, and ambi's graphs have none of that kind. */
enum { ambiEventRecordDefault, ambiEventRecordExternal };

static inline ambiError_t ambiEventRecordWithFlags(ambiEvent_t event, ambiStream_t stream AMBI_DEFAULT(0),
                                                   unsigned flags AMBI_DEFAULT(0)) {
    if (flags == ambiEventRecordDefault) return ambiEventRecord(event, stream);
    return ambiRecordFailure(flags == ambiEventRecordExternal ? ambiErrorNotSupported : ambiErrorInvalidValue,
                             __func__);
}

typedef struct ambiGraphUpdateOutcome {
    ambiGraphExecUpdateResult result;
    ambiGraphNode_t errorNode, errorFromNode;
} ambiGraphUpdateOutcome;

#ifdef __cplusplus
extern "C++" {
#define AMBI_FORM(name) ambi##name
#include <ambi/dialect/newer_forms.h>

inline ambiError_t ambiGraphInstantiate(ambiGraphExec_t *executable, ambiGraph_t graph, unsigned long long flags = 0) {
    return ambiGraphInstantiateWithFlags(executable, graph, flags);
}
inline ambiError_t ambiGraphInstantiate(ambiGraphExec_t *executable, ambiGraph_t graph, ambiGraphNode_t *errorNode,
                                        char *log, size_t logBytes) {
    return ambiGraphInstantiateWithLog(executable, graph, errorNode, log, logBytes);
}

inline ambiError_t ambiGraphExecUpdate(ambiGraphExec_t executable, ambiGraph_t graph, ambiGraphUpdateOutcome *outcome) {
    if (!outcome) return ambiRecordFailure(ambiErrorInvalidValue, __func__);
    outcome->errorFromNode = nullptr;
    return ambiGraphExecUpdate(executable, graph, &outcome->errorNode, &outcome->result);
}

inline ambiError_t ambiEventCreate(ambiEvent_t *event, unsigned flags) {
    return ambiEventCreateWithFlags(event, flags);
}

template <class T> ambiError_t ambiMallocHost(T **pointer, size_t bytes, unsigned flags) {
    return ambiHostAlloc(pointer, bytes, flags);
}

template <class T> ambiError_t ambiGetSymbolSize(size_t *bytes, T &symbol) {
    void *address = nullptr;
    if (!bytes) return ambiRecordFailure(ambiErrorInvalidValue, __func__);
    *bytes = sizeof symbol;
    return ambiGetSymbolAddress(&address, symbol);
}
}
#endif
