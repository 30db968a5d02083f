#include "api/operation.h"

const struct operation *const OPERATIONS[] = {
    &SOLVE_OPERATION,
    &CHECK_OPERATION,
    &RANDOM_OPERATION,
};
