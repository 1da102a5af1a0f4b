# Tests of ambi::algorithms.
