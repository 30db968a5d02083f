#include "api/exchange.h"

#include "api/call.h"

void exchange_start(struct exchange *exchange, atomic_size_t *total) {
    struct heap *heap = &exchange->heap;
    *heap = (struct heap){.total = total};
    exchange->body = (struct buffer){.heap = heap};
    exchange->error.code = ERROR_NONE;
    exchange->reply = (struct reply){.body.heap = heap, .warnings.items.heap = heap};
    exchange->call = NULL;
}

bool exchange_takes_body(struct exchange *exchange, size_t bytes) {
    return bytes <= EXCHANGE_LARGEST_BODY ||
           error_set(&exchange->error, ERROR_BODY_TOO_LARGE,
                     "The body is over %zu MiB (%zu bytes), the most that is accepted.",
                     EXCHANGE_LARGEST_BODY >> 20, EXCHANGE_LARGEST_BODY);
}

bool exchange_open(struct exchange *exchange, const struct problem *problem,
                   const struct operation *operation, struct exchange_settings settings) {
    struct heap *heap = &exchange->heap;
    struct call *call = heap_alloc(heap, 1, sizeof *call);
    void *state = heap_zeroed(heap, 1, operation->state_size);
    if (!call || !state) {
        return error_no_memory(&exchange->error);
    }
    *call = (struct call){
        .problem = problem,
        .operation = operation,
        .settings = settings,
        .body = &exchange->body,
        .error = &exchange->error,
        .reply = &exchange->reply,
        .heap = heap,
        .options = options_start(heap),
        .state = state,
        .plan.time_limit_ms = settings.default_time_ms,
    };
    exchange->call = call;
    return operation->open(call);
}

struct options *exchange_options(struct exchange *exchange) {
    return &exchange->call->options;
}

bool exchange_decode(struct exchange *exchange) {
    struct call *call = exchange->call;
    bool decoded = options_read_arguments(&call->options, call->error) &&
                   call->operation->decode(call) &&
                   (!exchange->reply.warnings.items.failed || error_no_memory(call->error));
    json_decref(call->options.members);
    call->options.members = NULL;
    buffer_clear(&exchange->body);
    call->stage = EXCHANGE_DECODED;
    return decoded;
}

/* A step has a heap of its own, so that nothing it leaves behind is held while the request waits.
 */
bool exchange_run(struct exchange *exchange, struct context context) {
    struct heap scratch = heap_beside(&exchange->heap);
    context.heap = &scratch;
    bool ran = exchange->call->operation->run(exchange->call, &context);
    heap_release(&scratch);
    return ran;
}

/* A slow client may keep the reply waiting. */
static void free_all_but_reply(struct exchange *exchange) {
    struct heap kept = heap_beside(&exchange->heap);
    heap_adopt(&kept, &exchange->heap, exchange->reply.body.data);
    heap_adopt(&kept, &exchange->heap, exchange->reply.warnings.items.data);
    heap_release(&exchange->heap);
    heap_merge(&exchange->heap, &kept);
    exchange->call = NULL;
}

bool exchange_encode(struct exchange *exchange, enum stop_reason interruption) {
    struct heap scratch = heap_beside(&exchange->heap);
    struct budget budget;
    budget_start(&budget, BUDGET_NO_DEADLINE, BUDGET_NO_WORK_LIMIT);
    const struct context context = {.budget = &budget, .heap = &scratch, .level = cpu_best_level()};
    exchange->call->interruption = interruption;
    bool encoded = exchange->call->operation->encode(exchange->call, &context);
    heap_release(&scratch);
    free_all_but_reply(exchange);
    return encoded;
}

enum exchange_stage exchange_stage(const struct exchange *exchange) {
    return exchange->call->stage;
}

struct exchange_plan exchange_plan(const struct exchange *exchange) {
    return exchange->call->plan;
}
