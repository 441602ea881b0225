/* What earlier runs loaded: the versions, and the events that they and the remembered rows stand for. */
#pragma once

#include "timeline/history.h"

void gather_versions(History *history, guint count);
void gather_known_events(History *history, guint count);
gboolean version_is_empty(const Version *version);
Version *version_covering(const History *history, Micros tick);
Version *version_newest(const History *history);
gboolean version_agrees(const History *history, const Version *version, const Event *event);
