/* Measures what a strategy is chosen by, and no more than the choice needs. */
#pragma once

#include "load/strategy.h"
#include "source/source.h"

/* An empty target leaves no choice, so nothing is measured. */
gboolean measure_sizes(const Dimension *dim, const Past *past, const Staged *staged, Sizes *sizes,
                       GError **error);
