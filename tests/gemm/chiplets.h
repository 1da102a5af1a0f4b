#pragma once

#include <ambi/ambi.h>

#include "schedule.h"

AMBI_BEGIN_C

typedef struct {
    unsigned row, column;
} Place;

/* Enqueues a kernel that writes the tile of each of the grid's blocks. */
ambiError_t findPlaces(ambiSchedule schedule, bool byChiplet, Place *places);

AMBI_END_C
