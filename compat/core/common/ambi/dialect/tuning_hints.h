/* Calls that only tune a program's speed, or ask what would. The devices here keep no part of their L2 cache aside, as
 * their properties say. */
#pragma once

#include <ambi/runtime.h>

/* The first launch does what an upload would. */
static inline ambiError_t ambiGraphUpload(ambiGraphExec_t executable, ambiStream_t stream) {
    unsigned flags = 0;
    if (!executable) return ambiRecordFailure(ambiErrorInvalidValue, __func__);
    return stream ? ambiStreamGetFlags(stream, &flags) : ambiSuccess;
}

typedef enum ambiPeerAttribute {
    ambiPeerPerformanceRank = 1,
    ambiPeerAccessSupported,
    ambiPeerNativeAtomicSupported,
    ambiPeerArrayAccessSupported
} ambiPeerAttribute;

/* All links have one rank. No atomics are promised across one, and an array is plain memory. */
static inline ambiError_t ambiDeviceGetPeerAttribute(int *value, ambiPeerAttribute attribute, int device, int peer) {
    if (attribute < ambiPeerPerformanceRank || attribute > ambiPeerArrayAccessSupported)
        return ambiRecordFailure(ambiErrorInvalidValue, __func__);
    if (device == peer) return ambiRecordFailure(ambiErrorInvalidDevice, __func__);
    AMBI_TRY(ambiDeviceCanAccessPeer(value, device, peer));
    if (attribute == ambiPeerPerformanceRank || attribute == ambiPeerNativeAtomicSupported) *value = 0;
    return ambiSuccess;
}

typedef enum ambiAccessProperty {
    ambiAccessPropertyNormal,
    ambiAccessPropertyStreaming,
    ambiAccessPropertyPersisting
} ambiAccessProperty;

typedef struct ambiAccessPolicyWindow {
    void *base_ptr;
    size_t num_bytes;
    float hitRatio;
    ambiAccessProperty hitProp, missProp;
} ambiAccessPolicyWindow;

typedef enum ambiStreamAttribute { ambiStreamAttributeAccessPolicyWindow = 1 } ambiStreamAttribute;
typedef union ambiStreamAttributeValue {
    ambiAccessPolicyWindow accessPolicyWindow;
} ambiStreamAttributeValue;

/* A window may have at most accessPolicyMaxWindowSize bytes, which is none. */
static inline ambiError_t ambiStreamSetAttribute(ambiStream_t stream, ambiStreamAttribute attribute,
                                                 const ambiStreamAttributeValue *value) {
    unsigned flags = 0;
    if (attribute != ambiStreamAttributeAccessPolicyWindow || !value || value->accessPolicyWindow.num_bytes > 0)
        return ambiFail(ambiErrorInvalidValue, "%s: only an empty access policy window can be set here", __func__);
    return stream ? ambiStreamGetFlags(stream, &flags) : ambiSuccess;
}

static inline ambiError_t ambiResetPersistingLines(void) { return ambiSuccess; }

/* CUDA's number for a limit that no device here has. */
#define AMBI_LIMIT_PERSISTING_L2 ((ambiLimit)6)
