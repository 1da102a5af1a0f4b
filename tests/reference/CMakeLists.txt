# The porting reference's snippets. ci/generate copies each marked region into the docs.
if(NOT TARGET ambicc OR NOT AMBI_BUILD_TOOLS)
  return()
endif()
get_directory_property(archs DIRECTORY ../dialect DEFINITION archs)
set(warnings "")
if(AMBI_STRICT)
  set(warnings -Wall -Wextra -Werror -Wno-unused-parameter) # the host pass sees an empty kernel under arch-guard
endif()

# These are right on every back end, once ambicc has built them.
set(built "")
foreach(source portable/forms.cu unportable/cuda_forms.cu unportable/hip_forms.hip
    guides/sum_ported.cu guides/scan_ported.hip guides/transpose.cu)
  cmake_path(GET source STEM name)
  set(program "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  add_custom_command(OUTPUT "${program}"
    COMMAND ambicc ${archs} ${warnings} -MD -MF "${program}.d" "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${program}"
    DEPENDS ambicc ambi_runtime $<TARGET_NAME_IF_EXISTS:ambi_blas> ${source} DEPFILE "${program}.d" VERBATIM)
  list(APPEND built "${program}")
  add_test(NAME example.reference_${name}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/../scripts/prints_ok.sh" $<TARGET_FILE:ambi-info> "${program}")
  set_tests_properties(example.reference_${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120)
endforeach()

# The portable forms must also suit the vendor's own compiler, with none of ambi's headers.
string(TOUPPER ${ambi_backend} GPU)
if(CMAKE_${GPU}_COMPILER_LOADED)
  # [cmake-language] Portable, after enable_language(${GPU}), where GPU is CUDA or HIP
  add_library(bare_forms OBJECT portable/forms.cu)
  set_source_files_properties(portable/forms.cu PROPERTIES LANGUAGE ${GPU})
  target_compile_options(bare_forms PRIVATE "$<$<COMPILE_LANGUAGE:HIP>:-xhip;-D__HIP_PLATFORM_AMD__>")
  # [end]
  list(GET ambi_archs 0 oldest)
  set_target_properties(bare_forms PROPERTIES ${GPU}_STANDARD 17 ${GPU}_ARCHITECTURES ${oldest})
elseif(GPU STREQUAL "HIP")
  get_property(hipcc GLOBAL PROPERTY AMBI_HIPCC_COMMAND)
  add_custom_command(OUTPUT bare_forms.o COMMAND ${hipcc} ${archs} -std=c++17 -D__HIP_PLATFORM_AMD__ -MD -MF bare_forms.d
    -x hip -c "${CMAKE_CURRENT_SOURCE_DIR}/portable/forms.cu" -o bare_forms.o DEPFILE bare_forms.d VERBATIM)
  list(APPEND built bare_forms.o)
endif()

add_custom_target(reference_programs ALL DEPENDS ${built})
add_dependencies(reference_programs ambi::gemm) # which ambicc must not find half written

# These choose their own wave size, so one leg is enough.
if(TARGET ambi_check AND AMBI_CPU_WAVE_SIZE EQUAL 32)
  foreach(name hazards guides)
    add_test(NAME script.reference_${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" $<TARGET_FILE_DIR:ambicc>)
  endforeach()
endif()
