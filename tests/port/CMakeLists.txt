# Tests of ambi-port.
