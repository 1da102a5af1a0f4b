/* What the other calls must tell the workspaces. */
#pragma once

#include "backend.h"

/* Gives the current device's unused workspaces back to HIP. Returns whether there were any. */
bool ambiTrimWorkspaces(void);
/* Forgets the current device's workspaces, just before a reset frees them. */
void ambiDropWorkspaces(void);
/* Whether any graph owns a workspace that will be freed with it. */
bool ambiGraphsOwnWorkspaces(void);
