find_path(AMBI_JANSSON_INCLUDE jansson.h)
find_library(AMBI_JANSSON_LIBRARY NAMES libjansson.a jansson)
mark_as_advanced(AMBI_JANSSON_INCLUDE AMBI_JANSSON_LIBRARY)
if(NOT AMBI_JANSSON_INCLUDE OR NOT AMBI_JANSSON_LIBRARY)
  message(FATAL_ERROR "The tools need Jansson. On Debian or Ubuntu: apt install libjansson-dev. "
    "Or set AMBI_BUILD_TOOLS=OFF.")
endif()
include_directories(SYSTEM "${AMBI_JANSSON_INCLUDE}")
link_libraries(ambi::gemm "${AMBI_JANSSON_LIBRARY}")

add_executable(ambi-info info/main.c)

add_executable(ambi-bench bench/main.c bench/data.c bench/gemm.c bench/gemm_plot.c bench/gemm_report.c bench/options.c
  bench/overhead.c bench/problem.c bench/reference.c bench/replace_file.c bench/shapes_file.c bench/timing.c
  bench/trial.c bench/tune.c ../kernels/gemm/plan/tuning_file.c) # a shared ambi::gemm does not export the last
target_include_directories(ambi-bench PRIVATE ../kernels/gemm)
ambi_add_kernels(ambi-bench SOURCES bench/kernels.cu OPTIONS ${ambi_own_kernel_options})
include(bench/peers/peers.cmake)
