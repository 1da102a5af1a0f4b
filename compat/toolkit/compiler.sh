#!/bin/sh
# Stands in for a vendor's compiler.
exec @AMBICC@ "$@"
