#include "api/generators/shortfall.h"

#include <inttypes.h>
#include <stdio.h>

enum { CAUSE_SIZE = 256 };

static void name_cause(const struct pack *pack, int time_limit_ms, char cause[CAUSE_SIZE]) {
    switch (pack->shortfall) {
    case SHORTFALL_PAR_TOO_HIGH:
        snprintf(cause, CAUSE_SIZE,
                 "This cannot be met: no %dx%d board under these rules has a par above %" PRId64,
                 pack->rows, pack->cols, pack->limit);
        break;
    case SHORTFALL_NO_MORE:
        snprintf(
            cause, CAUSE_SIZE,
            pack->count == 0
                ? "This cannot be met: no %dx%d board under these rules has this par"
                : "This cannot be met: no other %dx%d board has this par, turns and mirrors aside",
            pack->rows, pack->cols);
        break;
    case SHORTFALL_ALWAYS_SOLVABLE:
        snprintf(cause, CAUSE_SIZE,
                 "This cannot be met: every %dx%d grid is solvable under these rules", pack->rows,
                 pack->cols);
        break;
    case SHORTFALL_TOO_FEW_CELLS:
        snprintf(cause, CAUSE_SIZE,
                 "This cannot be met: camera_count is at most %" PRId64 " on a %dx%d grid",
                 pack->limit, pack->rows, pack->cols);
        break;
    case SHORTFALL_REPEATS:
        snprintf(cause, CAUSE_SIZE,
                 "This was not met: further draws only repeated the grids found, so these "
                 "parameters seem to allow no more");
        break;
    default:
        snprintf(cause, CAUSE_SIZE,
                 "This was not met in time (time_limit_ms is %d), though it may be possible",
                 time_limit_ms);
    }
}

bool shortfall_explain(const struct pack *pack, enum stop_reason interruption, int time_limit_ms,
                       struct error *error) {
    /* The order is not to blame for these, and may be met if it is sent again. */
    if (pack->shortfall == SHORTFALL_TIME && interruption != STOP_TIME) {
        return error_set(error, ERROR_OVERLOADED,
                         "The search was cut short by %s, with %d of %d found. Try again shortly.",
                         interruption == STOP_SHUTDOWN ? "a shutdown" : "other requests",
                         pack->count, pack->wanted);
    }
    char cause[CAUSE_SIZE];
    name_cause(pack, time_limit_ms, cause);
    return error_set(error, ERROR_UNSATISFIABLE, "%s. Found %d of %d.", cause, pack->count,
                     pack->wanted);
}
