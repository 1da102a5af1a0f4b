/* The block size that keeps most threads resident. CUDA has this only as a C++ template. */
#include "backend.h"

ambiError_t ambiOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, const void *kernel, size_t sharedBytes,
                                               int blockSizeLimit) {
    AMBI_REQUIRE(minGridSize);
    AMBI_REQUIRE(blockSize);
    if (blockSizeLimit < 0)
        return ambiFail(ambiErrorInvalidValue, "%s: blockSizeLimit is %d", __func__, blockSizeLimit);
    int device = 0, wave = 0, units = 0;
    ambiFuncAttributes attributes;
    AMBI_TRY(ambiGetDevice(&device));
    AMBI_TRY(ambiDeviceGetAttribute(&wave, ambiDevAttrWarpSize, device));
    AMBI_TRY(ambiDeviceGetAttribute(&units, ambiDevAttrMultiProcessorCount, device));
    AMBI_TRY(ambiFuncGetAttributes(&attributes, kernel));

    int largest = attributes.maxThreadsPerBlock, bestSize = 0, bestBlocks = 0;
    if (blockSizeLimit > 0 && blockSizeLimit < largest) largest = blockSizeLimit;
    for (int size = largest; size > 0; size = (size - 1) / wave * wave) {
        int blocks = 0;
        AMBI_TRY(ambiOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size, sharedBytes));
        if (blocks * size <= bestBlocks * bestSize) continue;
        bestSize = size;
        bestBlocks = blocks;
    }
    *minGridSize = bestBlocks * units;
    *blockSize = bestSize;
    return ambiSuccess;
}
