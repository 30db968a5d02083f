/* From a finished request to its HTTP response. */
#ifndef GRIDSOLVE_SERVER_HTTP_REPLY_H
#define GRIDSOLVE_SERVER_HTTP_REPLY_H

#include <microhttpd.h>

#include "server/http/request.h"

/* Queues the request's error if it has one, or else its asset or its exchange's reply, whose
 * bytes must stay until the request ends. Sets the request's status. */
enum MHD_Result reply_queue(struct MHD_Connection *connection, struct request *request,
                            const struct settings *settings, bool then_close);

#endif
