/* Where all of a tile's keys have one digit, the radix sort takes a short cut that ends in PTX's exit, deep in a device
 * function. Only NVIDIA can end a thread there. So the vote for the short cut is lost, and the tile is sorted as any
 * other. */
#pragma once
#pragma GCC system_header

/* What it includes must not see the macros. */
#include <cub/block/block_radix_rank.cuh>
#include <cub/block/block_store.cuh>
#include <cub/util_ptx.cuh>

#pragma push_macro("__syncthreads_or")
#undef __syncthreads_or
#define __syncthreads_or(vote) (__syncthreads(), false)
#define ThreadExit __trap

#include_next <cub/agent/agent_radix_sort_onesweep.cuh>

#undef ThreadExit
#pragma pop_macro("__syncthreads_or")
