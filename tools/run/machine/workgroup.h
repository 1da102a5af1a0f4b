/* Runs the waves of one workgroup, in turns. */
#pragma once

#include "wave.h"

enum { WALL_CLOCK_KILOHERTZ = 100000 };

/* Registers, LDS and scratch, which serve one workgroup of the launch after another. */
Workgroup *newWorkgroup(Dispatch *dispatch, Counts *counts);
void freeWorkgroup(Workgroup *workgroup);
void startWorkgroup(Workgroup *workgroup, uint64_t number);

typedef enum {
    WORKGROUP_ENDED,
    WORKGROUP_BUSY,
    WORKGROUP_SLEEPS, /* a wave has asked to wait */
    WORKGROUP_SPINS,  /* only something outside it can let any of its waves go on */
} Progress;

/* Runs it until it ends, or one of its waves has used up its turn. */
Progress advanceWorkgroup(Workgroup *workgroup);

/* One that keeps the workgroup from ending. */
const Wave *spinningWave(const Workgroup *workgroup);

void arriveAtBarrier(Wave *wave);
void endWave(Wave *wave);
