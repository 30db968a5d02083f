/* Slow, plain readers that share no code with the real ones. */
#ifndef GRIDSOLVE_TESTS_UNIT_API_READ_ORACLE_H
#define GRIDSOLVE_TESTS_UNIT_API_READ_ORACLE_H

#include "tests/unit/api/read_check.h"

/* Reads a body of under 64 KiB, returns whether it was accepted, and aborts unless:
 * - JSON is accepted, refused and read as by jansson and the contract's rules;
 * - the cells of accepted ASCII text are its numbers or letters in order, after any counts,
 *   unless a warning says that something was skipped. */
bool read_oracle(struct span body, const struct cell_rules *rules);

#endif
