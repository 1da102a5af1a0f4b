# ambi-run, and the libraries that stand in for HIP's runtime under it. All of it is optional.

# The disassembler must know gfx950, as LLVM does from version 20.
find_program(AMBI_LLVM_CONFIG NAMES llvm-config-23 llvm-config-22 llvm-config-21 llvm-config-20 llvm-config)
mark_as_advanced(AMBI_LLVM_CONFIG)
set(llvm "")
if(AMBI_LLVM_CONFIG)
  execute_process(COMMAND "${AMBI_LLVM_CONFIG}" --version --includedir --libfiles --link-shared
    OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  string(REPLACE "\n" ";" llvm "${llvm}")
endif()
list(POP_FRONT llvm llvm_version llvm_include llvm_library)
find_package(PkgConfig QUIET)
if(TARGET PkgConfig::AMBI_GLIB)
  pkg_check_modules(AMBI_RUN QUIET IMPORTED_TARGET GLOBAL libelf libdw libzstd zlib)
  pkg_search_module(AMBI_MSGPACK QUIET IMPORTED_TARGET GLOBAL msgpack-c msgpack)
endif()
if(NOT llvm_version VERSION_GREATER_EQUAL 20 OR NOT EXISTS "${llvm_include}/llvm-c/Disassembler.h"
    OR NOT EXISTS "${llvm_library}" OR NOT AMBI_RUN_FOUND OR NOT AMBI_MSGPACK_FOUND)
  unset(AMBI_LLVM_CONFIG CACHE)
  message(STATUS "ambi: ambi-run is left out, so AMD's machine code cannot be tested without a card. It needs the "
    "development files of LLVM 20 or later, GLib, elfutils, zstd and msgpack-c. On Debian or Ubuntu: apt install "
    "llvm-22-dev libglib2.0-dev libdw-dev libzstd-dev libmsgpack-dev. AMBI_LLVM_CONFIG names another llvm-config.")
  return()
endif()

include_directories(. "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/backend/common/include"
  "${PROJECT_SOURCE_DIR}/backend/cpu/include")
add_compile_definitions(AMBI_CPU_WAVE_SIZE=64) # which the CPU back end's headers ask for; no kernel of its runs here
add_compile_options(-ffunction-sections -fdata-sections -fno-semantic-interposition)

# What reads untrusted bytes. The tests build it again, with sanitizers.
add_library(ambi_run_parsers STATIC targets.c loader/bundle.c loader/code_object.c loader/metadata.c isa/syntax.c
  machine/format.c)
target_include_directories(ambi_run_parsers PUBLIC .)
target_link_libraries(ambi_run_parsers PUBLIC PkgConfig::AMBI_GLIB PkgConfig::AMBI_RUN PkgConfig::AMBI_MSGPACK)

add_library(ambi_run_settings STATIC settings.c)
target_link_libraries(ambi_run_settings PUBLIC ambi_run_parsers Threads::Threads)

add_library(ambi_run_machine STATIC loader/places.c
  isa/addresses.c isa/atomics.c isa/comparisons.c isa/control.c isa/conversions.c isa/division.c isa/dpp.c
  isa/integers.c isa/lanes.c isa/lookup.c isa/matrix.c isa/memory.c isa/numbers.c isa/operands.c isa/packed.c
  isa/reals.c isa/scalar.c isa/vector.c
  machine/allocations.c machine/banks.c machine/counts.c machine/dispatch.c machine/hostcall.c machine/program.c
  machine/report.c machine/start.c machine/waits.c machine/workgroup.c)
target_include_directories(ambi_run_machine SYSTEM PRIVATE "${llvm_include}")
target_link_libraries(ambi_run_machine PUBLIC ambi_run_settings m stdc++)
# A wave's lanes are the host's vector lanes, in any build type. Each operation must round exactly as it is written.
target_compile_options(ambi_run_machine PRIVATE -O3 -fopenmp-simd -fno-fast-math -ffp-contract=off -fno-math-errno
  -fno-trapping-math -fno-strict-aliasing)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(ambi_run_machine PRIVATE -march=x86-64-v3)
endif()

# The CPU back end's streams, memory and graphs. The linker leaves out its scheduler of kernels.
file(GLOB cpu_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/backend/cpu/graph/*.c"
  "${PROJECT_SOURCE_DIR}/backend/cpu/memory/*.c" "${PROJECT_SOURCE_DIR}/backend/cpu/runtime/*.c"
  "${PROJECT_SOURCE_DIR}/backend/cpu/scheduler/*.c")
add_library(ambi_run_cpu STATIC ${cpu_sources} ../../backend/common/errors.c)
target_include_directories(ambi_run_cpu PRIVATE ../../backend/common ../../backend/cpu)

file(STRINGS "${AMBI_HIP_INCLUDE}/hip/hip_runtime_api.h" declarations REGEX "^hipError_t +hip[A-Za-z0-9_]+ *\\(")
string(REGEX MATCHALL "hipError_t +hip[A-Za-z0-9_]+" hip_functions "${declarations}")
list(TRANSFORM hip_functions REPLACE "hipError_t +(.*)" "HIP_FUNCTION(\\1)\n")
list(REMOVE_DUPLICATES hip_functions)
list(JOIN hip_functions "" hip_functions)
file(CONFIGURE OUTPUT hip_functions.def CONTENT "${hip_functions}")

add_library(ambi_run_calls OBJECT hip/copies.c hip/device.c hip/errors.c hip/graphs.c hip/kernels.c hip/launch.c
  hip/memory.c hip/modules.c hip/per_thread.c hip/refusals.c hip/sharing.c hip/streams.c)
set_source_files_properties(hip/sharing.c PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/backend/cpu")
target_include_directories(ambi_run_calls PRIVATE "${CMAKE_CURRENT_BINARY_DIR}" ../../backend/common)
target_link_libraries(ambi_run_calls PUBLIC ambi_run_machine ambi_run_cpu "${llvm_library}" ${CMAKE_DL_LIBS})
target_link_options(ambi_run_calls INTERFACE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/hip/exports.map"
  LINKER:--wrap=ambiLaunchKernel,--gc-sections,--no-undefined,-Bsymbolic,-z,nodelete)

add_library(ambi_run_runtime SHARED)
target_link_libraries(ambi_run_runtime PRIVATE ambi_run_calls)

string(REGEX MATCH "^[0-9]+" hip_major "${hip_version}")
add_library(ambi_run_redirect SHARED redirect.c)
target_compile_definitions(ambi_run_redirect PRIVATE AMBI_RUN_BUILT_FOR_HIP=${hip_major})
target_link_libraries(ambi_run_redirect PRIVATE ${CMAKE_DL_LIBS})

# A program checks that its runtime has the symbol versions that it was linked with.
set(versions "")
foreach(major RANGE 4 7)
  foreach(minor RANGE 0 19)
    string(APPEND versions "hip_${major}.${minor} {};\n")
  endforeach()
endforeach()
file(CONFIGURE OUTPUT versions.map CONTENT "${versions}")

set(libraries ambi_run_runtime ambi_run_redirect)
foreach(major 5 6 7)
  add_library(ambi_run_hip${major} SHARED hip/version.c)
  target_compile_definitions(ambi_run_hip${major} PRIVATE HIP_MAJOR=${major})
  target_link_libraries(ambi_run_hip${major} PRIVATE ambi_run_runtime)
  target_link_options(ambi_run_hip${major} PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/versions.map")
  set_target_properties(ambi_run_hip${major} PROPERTIES OUTPUT_NAME amdhip64 SUFFIX .so.${major})
  list(APPEND libraries ambi_run_hip${major})
endforeach()

add_executable(ambi-run main.c summary.c)
add_executable(ambi::run ALIAS ambi-run)
target_link_libraries(ambi-run PRIVATE ambi_run_machine)
target_link_options(ambi-run PRIVATE LINKER:--gc-sections,--as-needed) # it reads only the tables, so it needs no LLVM
add_dependencies(ambi-run ${libraries})

set(build_folder "${CMAKE_CURRENT_BINARY_DIR}/lib")
set(install_folder "${CMAKE_INSTALL_LIBDIR}/ambi/run")
set_target_properties(${libraries} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "$<1:${build_folder}>" INSTALL_RPATH "$ORIGIN"
  INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
set_target_properties(ambi-run PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>" EXPORT_NAME run)
file(RELATIVE_PATH from_build "${PROJECT_BINARY_DIR}/bin" "${build_folder}")
file(RELATIVE_PATH from_install "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/ambi/run")
target_compile_definitions(ambi-run PRIVATE AMBI_RUN_BUILD_FOLDER="${from_build}" AMBI_RUN_INSTALL_FOLDER="${from_install}")
if(AMBI_INSTALL)
  install(TARGETS ${libraries} DESTINATION "${install_folder}")
  install(TARGETS ambi-run EXPORT ambi-targets)
endif()
