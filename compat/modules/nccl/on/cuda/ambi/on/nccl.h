/* NVIDIA's own. */
#pragma once

#include <nccl.h>
