/* What the rest of the runtime needs of events. */
#pragma once

void ambiDestroyEventsOf(int device);
