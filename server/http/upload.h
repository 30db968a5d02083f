/* Collects a request's body. */
#ifndef GRIDSOLVE_SERVER_HTTP_UPLOAD_H
#define GRIDSOLVE_SERVER_HTTP_UPLOAD_H

#include "server/http/request.h"

/* Returns false, with the error set, if the headers announce a body that cannot be taken. */
bool upload_is_acceptable(struct request *request, const struct settings *settings);

/* Once the request has an error, the bytes are dropped: libmicrohttpd cannot reply before the
 * body's end. */
void upload_take(struct request *request, const struct settings *settings, struct span bytes);

#endif
