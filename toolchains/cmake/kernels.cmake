# ambi_add_kernels(target SOURCES file... [WAVE_SIZE 32|64] [OPTIONS flag...])
#
# Compiles the files, whatever their extension, as kernel source for the back end, adds them to the target, and
# links it to ambi::runtime. WAVE_SIZE overrides AMBI_CPU_WAVE_SIZE for these files; a GPU's is fixed. OPTIONS go
# to the kernel compiler alone. Call it in the folder that made the target.
function(ambi_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "WAVE_SIZE" "SOURCES;OPTIONS")
  if(NOT TARGET ${target})
    message(FATAL_ERROR "ambi_add_kernels: there is no target '${target}'. Make it with add_executable or add_library.")
  endif()
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS OR NOT "${arg_WAVE_SIZE}" MATCHES "^(32|64)?$")
    message(FATAL_ERROR "Usage: ambi_add_kernels(target SOURCES file... [WAVE_SIZE 32|64] [OPTIONS flag...])")
  endif()
  # As properties, which suit a target linked with or without PUBLIC and PRIVATE.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ambi::runtime)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ambi::runtime)
  ambi_backend_add_kernels(${target} "${arg_SOURCES}" "${arg_OPTIONS}" "${arg_WAVE_SIZE}")
endfunction()

# Adds the files to the target in one of CMake's languages, at C++17 or later.
function(ambi_add_sources_as language target sources options)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES LANGUAGE ${language})
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS ${options})
  get_target_property(standard ${target} ${language}_STANDARD)
  if(NOT standard OR standard MATCHES "^(98|03|11|14)$")
    set_target_properties(${target} PROPERTIES ${language}_STANDARD 17)
  endif()
endfunction()

# CMake keeps a language's settings in the folder that enabled it. Copying those that it has just made to the
# cache lets a project that asked only for C compile kernels.
function(ambi_share_language language)
  get_cmake_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^_?CMAKE_(.*_)?${language}[0-9]*(_|$)")
  list(FILTER names EXCLUDE REGEX "_LOADED$|_COMPILER_ID_|_OUTPUT$") # the detection's own state
  foreach(name IN LISTS names)
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT DEFINED CACHE{${name}} AND NOT "${${name}}" MATCHES "\n")
      set(${name} "${${name}}" CACHE INTERNAL "")
    endif()
  endforeach()
endfunction()

ambi_share_language(CXX)
