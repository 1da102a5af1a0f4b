#pragma once

void ambiDestroyAllEvents(void);
