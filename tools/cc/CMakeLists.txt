# ambicc, and the BLAS that stands behind the other vendor's names. The back end has set ambi_kernel_compiler,
# ambi_known_archs, ambi_sdk_includes, ambi_link_items, ambi_cuda_options and ambi_hip_options, and where it found a
# BLAS, ambi_blas_sources, ambi_blas_include and ambi_blas_library.

set(root "${PROJECT_SOURCE_DIR}")
set(dialect_options -I "${root}/include/dialect/common")
set(libraries "$<TARGET_LINKER_FILE:ambi_runtime>" ${ambi_link_items})

if(ambi_blas_library)
  add_library(ambi_blas STATIC "${root}/backend/common/blas/context.c" "${root}/backend/common/blas/products.c"
    ${ambi_blas_sources})
  add_library(ambi::blas ALIAS ambi_blas)
  target_include_directories(ambi_blas
    PRIVATE "${root}/include/dialect/common" "${root}/backend/common" "${root}/backend/common/blas" "${root}/backend/${ambi_backend}")
  target_include_directories(ambi_blas SYSTEM PRIVATE ${ambi_blas_include})
  target_compile_definitions(ambi_blas PRIVATE AMBI_HAS_BLAS)
  target_link_libraries(ambi_blas PUBLIC ambi::runtime PRIVATE -Wl,--push-state,--as-needed "${ambi_blas_library}" -Wl,--pop-state)
  cmake_path(GET ambi_blas_library PARENT_PATH blas_folder)
  list(APPEND dialect_options -DAMBI_HAS_BLAS)
  list(PREPEND libraries "$<TARGET_LINKER_FILE:ambi_blas>")
  list(APPEND libraries -Wl,--as-needed "${ambi_blas_library}" "-Wl,-rpath,${blas_folder}")
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(AMBI_GLIB QUIET IMPORTED_TARGET GLOBAL glib-2.0>=2.74)
endif()
if(NOT AMBI_GLIB_FOUND)
  if(AMBI_BUILD_TOOLS)
    message(WARNING "ambicc is left out, since it needs GLib 2.74. On Debian or Ubuntu: apt install libglib2.0-dev")
  endif()
  return()
endif()

include(rewriter.cmake)
include(toolchain.cmake)

add_library(ambi_driver OBJECT commands.c explain.c main.c options.c process.c survey.c toolchain.c)
target_link_libraries(ambi_driver PUBLIC ambi_rewriter)

add_driver(ambicc)
add_executable(ambi::ambicc ALIAS ambicc)
add_dependencies(ambicc ambi_runtime)
foreach(library ambi_blas ambi_checker)
  if(TARGET ${library})
    add_dependencies(ambicc ${library})
  endif()
endforeach()

if(AMBI_INSTALL)
  add_driver(ambicc_installed INSTALLED)
  set_target_properties(ambicc_installed PROPERTIES OUTPUT_NAME ambicc EXPORT_NAME ambicc
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/installed")
endif()
