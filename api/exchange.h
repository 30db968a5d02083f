/* One request to an endpoint, from its bytes to those of its reply, in steps that the caller
 * schedules and times. One thread works on an exchange at a time.
 */
#ifndef GRIDSOLVE_API_EXCHANGE_H
#define GRIDSOLVE_API_EXCHANGE_H

#include "api/write/format.h"

/* Starts zeroed, with `heap` set as the heap of both buffers. Releasing that heap frees all. */
struct exchange {
    struct heap heap;

    /* The request. */
    const struct endpoint *endpoint;
    struct query query;
    struct buffer body;

    /* After exchange_decode. */
    struct grid grid;
    int time_limit_ms;
    const struct format *format;
    bool with_solution;
    bool with_grid;

    struct result result; /* after exchange_solve; until then it has no marks */
    uint64_t seed;        /* after exchange_generate */

    /* A step that returns false sets the error. Otherwise the last step sets the reply. */
    struct error error;
    const char *content_type;
    struct buffer reply;
};

/* Reads the grid and the options, and frees the body. */
bool exchange_decode(struct exchange *exchange, int time_cap_ms);

/* How long before the time limit a search has to stop for the reply to be on time. */
int64_t exchange_reserve_ns(const struct exchange *exchange);

/* May be called again with another budget. The better result stays, and once there is one, a
 * search that runs out of memory is no failure. */
bool exchange_solve(struct exchange *exchange, struct budget *budget);

/* Writes the reply and frees the grid and the marks. */
bool exchange_encode(struct exchange *exchange);

/* The one step of a request for a random grid. */
bool exchange_generate(struct exchange *exchange, uint64_t default_seed);

#endif
