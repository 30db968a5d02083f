#include "server/http/upload.h"

#define LARGEST_BODY (32 * MIB)

/* Memory is taken in step with what has arrived, so that claiming a large body holds none. A
 * declared length is approached in a few long steps, since each may copy all that came before. */
enum { DECLARED_GROWTH = 32, CHUNKED_GROWTH = 2 };

bool upload_fits(struct request *request, size_t bytes) {
    return bytes <= LARGEST_BODY ||
           error_set(&request->job.exchange.error, ERROR_BODY_TOO_LARGE,
                     "The body is over %zu MiB (%zu bytes), the most that is accepted.",
                     LARGEST_BODY / MIB, LARGEST_BODY);
}

static bool keep(struct request *request, const struct settings *settings, struct span bytes) {
    struct exchange *exchange = &request->job.exchange;
    size_t needed = request->received_bytes;
    if (needed > exchange->body.capacity) {
        size_t most = request->is_chunked ? LARGEST_BODY : request->declared_bytes;
        size_t wanted = needed * (request->is_chunked ? CHUNKED_GROWTH : DECLARED_GROWTH);
        bool small = (request->is_chunked ? needed : most) <= JOB_SMALL_BODY;
        job_claim(&request->job, settings, small ? CLAIM_SMALL : CLAIM_UPLOAD);
        buffer_resize(&exchange->body, wanted < most ? wanted : most);
    }
    buffer_append(&exchange->body, bytes);
    return !exchange->body.failed || error_no_memory(&exchange->error);
}

void upload_take(struct request *request, const struct settings *settings, struct span bytes) {
    struct exchange *exchange = &request->job.exchange;
    request->received_bytes += bytes.size;
    bool wanted = upload_fits(request, request->received_bytes) &&
                  exchange->error.code == ERROR_NONE && request->route.kind == ROUTE_SOLVE;
    if (!wanted || !keep(request, settings, bytes)) {
        buffer_clear(&exchange->body);
    }
}
