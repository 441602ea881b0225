/* What each staged row did, and which rows no version shows. */
#pragma once

#include "timeline/history.h"

void judge_rows(History *history);
void choose_what_to_remember(History *history);
