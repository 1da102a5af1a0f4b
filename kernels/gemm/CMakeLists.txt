# ambi::gemm holds one family. The tests get the others as ambi_gemm_<family>.

add_compile_definitions(AMBI_HAS_NO_VARIABLES) # so the CPU back end can still refuse a static of the host's

# The files of variants. Each defines the table that has its name.
set(common_files variants/every_type.cu variants/vector.cu variants/batched.cu residues/split_f64.c)
set(generic_files variants/generic_128x128.cu variants/generic_64x64.cu)
set(nvidia_files variants/nvidia_128x128.cu variants/nvidia_64x128.cu variants/nvidia_128x64.cu
  variants/nvidia_64x64.cu variants/nvidia_32x64.cu variants/nvidia_32x32.cu variants/nvidia_16x128.cu
  variants/nvidia_128x16.cu)
set(amd_files variants/cdna_128x128.cu variants/cdna_64x128.cu variants/rdna_128x128.cu variants/rdna_64x64.cu)
set(cpu_files cpu/cpu_portable.cpp)
set(cpu_support cpu/blocks.c cpu/byte_sums.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  list(PREPEND cpu_files cpu/cpu_avx512.cpp cpu/cpu_avx2.cpp)
  list(APPEND cpu_support cpu/x86.c)
endif()
list(APPEND cpu_files ${generic_files})
set(cblas_files cpu/cblas.c)
set(hopper_files hopper/hopper_f16.cu hopper/hopper_bf16.cu hopper/hopper_tf32.cu hopper/hopper_split.cu
  hopper/hopper_fp8.cu hopper/hopper_i8.cu)
# The CPU has a model of each vendor's matrix instructions.
if(NOT ambi_backend STREQUAL "hip")
  list(APPEND nvidia_files variants/mma.cu)
endif()
if(NOT ambi_backend STREQUAL "cuda")
  list(APPEND amd_files variants/mfma.cu variants/mfma_large.cu variants/wmma.cu)
endif()

string(TOLOWER "${AMBI_GEMM}" chosen)
if(chosen STREQUAL "auto")
  string(TOLOWER "${ambi_platform}" chosen) # a platform's family has its name
  if(NOT chosen MATCHES "^(nvidia|amd|cpu)$")
    set(chosen generic)
  endif()
elseif(chosen MATCHES "^(cpu|cblas)$" AND NOT ambi_backend STREQUAL "cpu")
  message(FATAL_ERROR "AMBI_GEMM=${chosen} needs the CPU back end, and this is ${ambi_backend}.")
elseif(chosen STREQUAL "cblas" AND NOT (AMBI_CBLAS_INCLUDE AND AMBI_CBLAS_LIBRARY))
  message(FATAL_ERROR "AMBI_GEMM=cblas needs a CBLAS library. On Debian or Ubuntu: apt install libopenblas-dev")
elseif(NOT chosen MATCHES "^(generic|nvidia|amd|cpu|cblas)$")
  message(FATAL_ERROR "AMBI_GEMM is '${AMBI_GEMM}'. Choose auto, generic, nvidia, amd or, on the CPU, cpu or cblas.")
endif()
message(STATUS "ambi: matmul family ${chosen}")

function(add_variant_files target)
  foreach(file IN LISTS ARGN)
    set(settings OPTIONS ${ambi_own_kernel_options})
    if(file MATCHES "/(rdna|wmma)")
      list(APPEND settings ${ambi_rdna_kernel_options} WAVE_SIZE 32)
    elseif(file MATCHES "/(cdna|mfma)")
      list(APPEND settings WAVE_SIZE 64)
    elseif(file MATCHES "/mma")
      list(APPEND settings ${ambi_mma_kernel_options} WAVE_SIZE 32)
    elseif(file MATCHES "/nvidia")
      list(APPEND settings WAVE_SIZE 32)
    endif()
    if(file MATCHES "\\.c(pp)?$")
      target_sources(${target} PRIVATE ${file})
    else()
      ambi_add_kernels(${target} SOURCES ${file} ${settings})
    endif()
  endforeach()
endfunction()

# The cpu family is host code, and is optimised in any build, since its sums must stay in registers.
set_property(SOURCE cpu/cpu_portable.cpp cpu/cpu_avx2.cpp cpu/cpu_avx512.cpp cpu/byte_sums.cpp
  PROPERTY COMPILE_OPTIONS ${ambi_own_kernel_options} -O3)
set_property(SOURCE cpu/cpu_avx2.cpp APPEND PROPERTY COMPILE_OPTIONS -mavx2 -mfma)
set_property(SOURCE cpu/cpu_avx512.cpp APPEND PROPERTY COMPILE_OPTIONS -mavx512f -mfma)

# What every family holds.
add_library(ambi_gemm_common OBJECT plan/arguments.c plan/card.c plan/cost.c plan/gemm.c plan/kinds.c plan/overlap.c
  plan/plan.c plan/plan_cache.c plan/run.c plan/split.c plan/tilings.c plan/tuning.c plan/tuning_file.c
  plan/types.c plan/workspace.c residues/run.c)
target_include_directories(ambi_gemm_common PRIVATE .)
ambi_add_kernels(ambi_gemm_common OPTIONS ${ambi_own_kernel_options}
  SOURCES device/add_slices.cu device/pack.cu device/settle.cu device/split.cu device/sum_rows.cu residues/kernels.cu)
add_variant_files(ambi_gemm_common ${common_files})

set(families ${chosen})
if(AMBI_BUILD_TESTS AND AMBI_TEST_EVERY_FAMILY AND ambi_backend STREQUAL "cpu")
  list(APPEND families cpu generic nvidia amd)
  if(AMBI_CBLAS_LIBRARY AND AMBI_CBLAS_INCLUDE)
    list(APPEND families cblas)
  endif()
elseif(AMBI_BUILD_TESTS AND AMBI_TEST_EVERY_FAMILY)
  list(APPEND families generic)
endif()
list(REMOVE_DUPLICATES families)
set(ambi_gemm_families ${families} PARENT_SCOPE)

add_library(ambi_gemm)
add_library(ambi::gemm ALIAS ambi_gemm)
add_library(ambi_gemm_${chosen} ALIAS ambi_gemm)
foreach(family IN LISTS families)
  set(target ambi_gemm)
  if(NOT family STREQUAL chosen)
    set(target ambi_gemm_${family})
    add_library(${target} STATIC EXCLUDE_FROM_ALL)
  endif()
  target_sources(${target} PRIVATE plan/variants.c $<TARGET_OBJECTS:ambi_gemm_common>
    $<TARGET_PROPERTY:ambi_gemm_common,AMBI_KERNEL_OBJECTS>)
  target_link_libraries(${target} PUBLIC ambi::runtime)
  target_include_directories(${target} PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}/${target}")
  set(files ${${family}_files})
  add_variant_files(${target} ${files})

  if(family STREQUAL "cpu")
    target_sources(${target} PRIVATE ${cpu_support})
    target_compile_features(${target} PRIVATE cxx_std_17)
  elseif(family STREQUAL "cblas")
    target_include_directories(${target} PRIVATE "${AMBI_CBLAS_INCLUDE}")
    target_link_libraries(${target} PRIVATE "${AMBI_CBLAS_LIBRARY}")
  elseif(family STREQUAL "nvidia" AND COMMAND ambi_use_sm90)
    add_library(ambi_hopper OBJECT hopper/cost.c hopper/launch.c)
    target_include_directories(ambi_hopper PRIVATE .)
    add_variant_files(ambi_hopper ${hopper_files} hopper/add_slices.cu hopper/pack.cu)
    ambi_use_sm90(ambi_hopper)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:ambi_hopper>)
    list(APPEND files ${hopper_files})
  endif()

  list(APPEND files ${common_files})
  list(TRANSFORM files REPLACE "^.*/(.*)\\.(c|cu|cpp)$" "AMBI_VARIANT_FILE(\\1)\n")
  list(JOIN files "" rows)
  file(CONFIGURE OUTPUT ${target}/variant_files.def CONTENT "${rows}")
endforeach()
