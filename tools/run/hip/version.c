/* Built once for each major version of HIP, as a library with that runtime's name and symbol versions. The functions
 * themselves are in the library that it links. */
void ambiRunSetHipMajor(int version);

__attribute__((constructor)) static void announce(void) { ambiRunSetHipMajor(HIP_MAJOR); }
