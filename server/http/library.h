/* libmicrohttpd's functions, loaded only when the program serves.
 *
 * The library brings GnuTLS and nine more with it. Loading them takes most of the time of a small
 * command, which a stress test runs thousands of times.
 */
#ifndef GRIDSOLVE_SERVER_HTTP_LIBRARY_H
#define GRIDSOLVE_SERVER_HTTP_LIBRARY_H

#include <microhttpd.h>
#include <stdbool.h>

#define LIBRARY_FUNCTIONS(X)                                                                       \
    X(add_connection)                                                                              \
    X(add_response_header)                                                                         \
    X(create_response_from_buffer)                                                                 \
    X(destroy_response)                                                                            \
    X(get_connection_info)                                                                         \
    X(get_connection_values_n)                                                                     \
    X(get_daemon_info)                                                                             \
    X(get_timeout)                                                                                 \
    X(http_unescape)                                                                               \
    X(lookup_connection_value)                                                                     \
    X(queue_response)                                                                              \
    X(resume_connection)                                                                           \
    X(run)                                                                                         \
    X(set_connection_option)                                                                       \
    X(start_daemon)                                                                                \
    X(stop_daemon)                                                                                 \
    X(suspend_connection)

#define LIBRARY_FIELD(name) __typeof__(MHD_##name) *(name);

/* mhd.run is MHD_run, and so on. */
struct library {
    LIBRARY_FUNCTIONS(LIBRARY_FIELD)
};

extern struct library mhd;

/* Fills `mhd`, or else says why not on standard error. */
bool library_load(void);

#endif
