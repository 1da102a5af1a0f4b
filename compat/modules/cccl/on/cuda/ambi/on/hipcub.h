/* HIP's warp is CUB's here, so hipCUB's names need nothing more. */
#pragma once
