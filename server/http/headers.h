/* What a request says before its body. */
#ifndef GRIDSOLVE_SERVER_HTTP_HEADERS_H
#define GRIDSOLVE_SERVER_HTTP_HEADERS_H

#include <microhttpd.h>

#include "server/http/request.h"

/* Sets the request's framing, and its id if the client gave a fit one. Refuses what a proxy in
 * front could frame differently from libmicrohttpd, which lets all of it pass. */
bool headers_read(struct MHD_Connection *connection, struct request *request);

/* The spans stay valid until the request ends. */
void headers_read_query(struct MHD_Connection *connection, struct options *options);

/* Copies what fits, with every byte percent-encoded that is not plain in a path. */
void headers_copy_safely(char *out, size_t capacity, const char *text);

#endif
