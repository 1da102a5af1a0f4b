/* The hipCUB of the HIP that ambi poses as. */
#pragma once

#define HIPCUB_VERSION_MAJOR 3
#define HIPCUB_VERSION_MINOR 0
#define HIPCUB_VERSION_PATCH 0
#define HIPCUB_VERSION 300000
