/* HIP source uses CUDA's own cooperative groups, which know how a grid meets. */
#pragma once

#include <ambi/dialect/enter_vendor.h>

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <ambi/dialect/leave_vendor.h>
