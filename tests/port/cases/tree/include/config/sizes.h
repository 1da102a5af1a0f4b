#ifndef SIZES_H
#define SIZES_H
namespace config {
constexpr int warp_size = 32; // finds wave-size
constexpr int tile = 32;
}
#define ALL_LANES 0xffffffff // finds full-mask
#endif
