# ambi-port.
