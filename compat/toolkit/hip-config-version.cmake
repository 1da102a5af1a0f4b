# This HIP suits a project that asks for it or for an earlier one.

set(PACKAGE_VERSION @VERSION@.0)
if(PACKAGE_VERSION VERSION_GREATER_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
