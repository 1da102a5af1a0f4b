#pragma once

void ambiDestroyEventsOf(int device);
