#include "server/http/upload.h"

/* Memory is taken in step with what has arrived, so that claiming a large body holds none. A
 * declared length is approached in a few long steps, since each may copy all that came before. */
enum { DECLARED_GROWTH = 32, CHUNKED_GROWTH = 2 };

static bool keep(struct request *request, const struct settings *settings, struct span bytes) {
    struct exchange *exchange = &request->job.exchange;
    size_t needed = request->received_bytes;
    if (needed > exchange->body.capacity) {
        size_t most = request->is_chunked ? EXCHANGE_LARGEST_BODY : request->declared_bytes;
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
    bool wanted = exchange_takes_body(exchange, request->received_bytes) &&
                  exchange->error.code == ERROR_NONE && route_body_use(request->route) != BODY_NONE;
    if (!wanted || !keep(request, settings, bytes)) {
        buffer_clear(&exchange->body);
    }
}
