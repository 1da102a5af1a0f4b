#include <ambi/mpi.h>

/* Both calls work before MPI_Init. */
int main(void) {
    int version = 0, minor = 0;
    MPI_Get_version(&version, &minor);
    if (version < 3 || ambiMpiPart(10, 3, 0).count != 4) return EXIT_FAILURE;
    puts("linked");
    return EXIT_SUCCESS;
}
