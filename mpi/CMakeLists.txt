# ambi::mpi.
