#pragma once

#include <ambi/portable/gpu_launch.h>
