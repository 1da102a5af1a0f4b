project('meson_cuda', 'cpp', 'cuda')
executable('program', '../sources/cuda_main.cpp', '../sources/scale.cu', dependencies: dependency('cuda'))
