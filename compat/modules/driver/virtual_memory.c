/* What the back ends' files of virtual memory share. */
#include <ambi/dialect/driver.h>

ambiError_t ambiCheckAllocationProp(const char *call, const ambiMemAllocationProp *properties) {
    if (!properties) return ambiFail(ambiErrorInvalidValue, "%s: properties is NULL", call);
    if (properties->type != ambiMemAllocationTypePinned)
        return ambiFail(ambiErrorInvalidValue, "%s: the type must be pinned", call);
    if (properties->location.type != ambiMemLocationTypeDevice)
        return ambiFail(ambiErrorInvalidValue, "%s: the location must be a device", call);
    if (properties->requestedHandleTypes != ambiMemHandleTypeNone || properties->allocFlags.compressionType ||
        properties->allocFlags.gpuDirectRDMACapable || properties->allocFlags.usage)
        return ambiFail(ambiErrorNotSupported, "%s: shareable handles, compression and RDMA are left out", call);
    int device = 0;
    return ambiDeviceGet(&device, properties->location.id);
}
