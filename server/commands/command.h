/* The operations as commands: `gridsolve solve PROBLEM FILE`, `check` and `random`. */
#ifndef GRIDSOLVE_SERVER_COMMANDS_COMMAND_H
#define GRIDSOLVE_SERVER_COMMANDS_COMMAND_H

#include "api/operation.h"

enum { EXIT_USAGE = 2 };

/* Carries out the words that follow the operation's name, and returns the exit status. */
int command_run(const struct operation *operation, int count, char **words);

#endif
