/* Words for what makes a row bad. */
#pragma once

#include "store/dimension.h"

/* The reason, as the end of "a row that has ...", and the cure. */
const char *explain_fault(const Dimension *dim, const Input *input, Fault fault, const char **cure);
