# Tests of ambi::mpi.
