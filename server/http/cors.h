/* Lets pages from other origins call the service. It takes no credentials. */
#ifndef GRIDSOLVE_SERVER_HTTP_CORS_H
#define GRIDSOLVE_SERVER_HTTP_CORS_H

#include <microhttpd.h>
#include <stdbool.h>

/* `allowed` is the setting, and `origin` the request's header or NULL. Returns false if memory
 * runs out. */
bool cors_add_headers(struct MHD_Response *response, const char *allowed, const char *origin,
                      bool is_preflight);

#endif
