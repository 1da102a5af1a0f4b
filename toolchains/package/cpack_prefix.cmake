# Read by cpack for each format. A tarball's one folder is the prefix; CMake's own search reaches this one.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/${CPACK_PACKAGE_NAME})
endif()
