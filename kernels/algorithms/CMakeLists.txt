# ambi::algorithms: sum, scan and transpose.
