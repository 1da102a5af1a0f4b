#include "chiplets.h"
#include "device/scheduler.h"

template <bool byChiplet> __global__ void notePlaces(ambiSchedule schedule, Place *places) {
    const ambi::gemm::Task task = ambi::gemm::taskOfBlock<byChiplet>(schedule);
    places[blockIdx.x] = {task.tileRow, task.tileColumn};
}

ambiError_t findPlaces(ambiSchedule schedule, bool byChiplet, Place *places) {
    const dim3 grid(schedule.tilesM * schedule.tilesN);
    if (byChiplet) return ambiLaunch<notePlaces<true>>(grid, 1, 0, nullptr, schedule, places);
    return ambiLaunch<notePlaces<false>>(grid, 1, 0, nullptr, schedule, places);
}
