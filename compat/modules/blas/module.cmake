# The library behind the other vendor's BLAS names. It is left out where the back end's own BLAS is missing.

if(ambi_backend STREQUAL "cpu" AND AMBI_CBLAS_INCLUDE AND AMBI_CBLAS_LIBRARY)
  set(blas_library "${AMBI_CBLAS_LIBRARY}")
  set(blas_include "${AMBI_CBLAS_INCLUDE}")
  set(blas_sources on/cpu/products.c on/cpu/vectors.c)
  list(APPEND ambi_debian_depends libopenblas-dev)
elseif(ambi_backend STREQUAL "cuda" AND TARGET CUDA::cublas)
  set(blas_library "${CUDA_cublas_LIBRARY}")
  set(blas_sources vendor.c)
elseif(ambi_backend STREQUAL "hip" AND AMBI_HIPBLAS_INCLUDE AND AMBI_HIPBLAS_LIBRARY
    AND NOT ambi_toolkit MATCHES "^HIP [0-5]\\.")
  set(blas_library "${AMBI_HIPBLAS_LIBRARY}")
  set(blas_sources vendor.c)
else()
  return()
endif()

list(APPEND blas_sources context.c products.c)
list(TRANSFORM blas_sources PREPEND "${module}/")
add_library(ambi_blas STATIC ${blas_sources})
add_library(ambi::blas ALIAS ambi_blas)
target_include_directories(ambi_blas PRIVATE "${ambi_overlay}/common" "${module}" "${module}/on/${ambi_backend}"
  "${PROJECT_SOURCE_DIR}/backend/common" "${PROJECT_SOURCE_DIR}/backend/${ambi_backend}")
target_include_directories(ambi_blas SYSTEM PRIVATE ${blas_include})
target_compile_definitions(ambi_blas PRIVATE AMBI_HAS_BLAS)
target_link_libraries(ambi_blas PUBLIC ambi::runtime PRIVATE -Wl,--push-state,--as-needed "${blas_library}" -Wl,--pop-state)

cmake_path(GET blas_library PARENT_PATH blas_folder)
list(APPEND ambi_dialect_options -DAMBI_HAS_BLAS)
list(APPEND ambi_module_targets ambi_blas)
list(APPEND ambi_module_link_items -Wl,--as-needed "${blas_library}" "-Wl,-rpath,${blas_folder}")
