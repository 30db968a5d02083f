/* What a computation may use. */
#ifndef GRIDSOLVE_SOLVERS_CORE_CONTEXT_H
#define GRIDSOLVE_SOLVERS_CORE_CONTEXT_H

#include "solvers/core/budget.h"
#include "solvers/core/cpu.h"
#include "solvers/core/heap.h"

struct context {
    struct budget *budget;
    struct heap *heap;
    enum cpu_level level; /* changes the speed and nothing else */
};

#endif
