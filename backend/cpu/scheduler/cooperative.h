/* A cooperative launch gives each block a host thread, so that all are alive at once. */
#pragma once

#include "block.h"

/* The most blocks in one. */
int ambiCooperativeLimit(void);
void ambiRunGridTogether(ambiGrid grid);
