# Stands in for ROCm's packages hipcub and rocthrust, and for rocprim, which projects find for their sake. The compiler
# finds the headers by itself.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")
foreach(ambi_name hip::hipcub roc::rocthrust roc::rocprim roc::rocprim_hip)
  if(NOT TARGET ${ambi_name})
    add_library(${ambi_name} INTERFACE IMPORTED)
    set_target_properties(${ambi_name} PROPERTIES INTERFACE_LINK_LIBRARIES hip::device)
  endif()
endforeach()
unset(ambi_name)
