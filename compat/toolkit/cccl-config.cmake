# Stands in for CCCL's packages CCCL, CUB, Thrust and libcudacxx. The compiler finds their headers by itself.

foreach(ambi_name CCCL::CCCL CCCL::CUB CCCL::Thrust CCCL::libcudacxx CUB::CUB Thrust::Thrust libcudacxx::libcudacxx)
  if(NOT TARGET ${ambi_name})
    add_library(${ambi_name} INTERFACE IMPORTED)
    set_target_properties(${ambi_name} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES [[@ROOT@/include]]
      INTERFACE_COMPILE_FEATURES cxx_std_17)
  endif()
endforeach()
unset(ambi_name)

function(thrust_create_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HOST;DEVICE" "")
  if(NOT "${arg_HOST}" MATCHES "^(CPP)?$" OR NOT "${arg_DEVICE}" MATCHES "^(CUDA|CPP)?$")
    message(FATAL_ERROR "ambi: thrust_create_target has only the systems CPP and CUDA here. "
      "For the others, set Thrust_DIR to CCCL's own package.")
  endif()
  add_library(${name} INTERFACE)
  target_link_libraries(${name} INTERFACE Thrust::Thrust)
  if(arg_DEVICE)
    target_compile_definitions(${name} INTERFACE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_${arg_DEVICE})
  endif()
endfunction()
