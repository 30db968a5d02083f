#include "server/net/connections.h"

#include <stdlib.h>
#include <sys/socket.h>

#define FRESH_FOR (200 * MILLISECOND)

/* Time to read what came before a client's FIN. libmicrohttpd misses a FIN that comes with data. */
#define AFTER_END (1000 * MILLISECOND)

bool connections_start(struct connections *connections, const struct settings *settings) {
    int capacity = settings->max_connections + CONNECTIONS_SPARE;
    *connections = (struct connections){
        .settings = settings,
        .capacity = capacity,
        .slots = calloc(capacity, sizeof(struct connection)),
        .open = calloc(capacity, sizeof(struct connection *)),
        .watched = calloc(capacity, sizeof(struct pollfd)),
    };
    if (!connections->slots || !connections->open || !connections->watched) {
        return false;
    }
    for (int i = 0; i < capacity; i++) {
        connections->open[i] = &connections->slots[i];
    }
    return true;
}

void connections_stop(struct connections *connections) {
    free(connections->slots);
    free(connections->open);
    free(connections->watched);
}

struct connection *connections_add(struct connections *connections, struct MHD_Connection *handle,
                                   int socket) {
    struct connection *connection = connections->open[connections->count];
    *connection = (struct connection){
        .handle = handle, .socket = socket, .place = connections->count++, .since = budget_now()};
    return connection;
}

void connections_remove(struct connections *connections, struct connection *connection) {
    struct connection *last = connections->open[--connections->count];
    last->place = connection->place;
    connections->open[last->place] = last;
    connections->open[connections->count] = connection;
}

void connections_set_stage(struct connections *connections, struct connection *connection,
                           enum stage stage) {
    connections->busy += (stage != STAGE_IDLE) - (connection->stage != STAGE_IDLE);
    connection->stage = stage;
    connection->since = budget_now();
    connection->saw_end_at = 0;
}

static void cut(struct connection *connection) {
    if (connection->stage == STAGE_SENDING) {
        /* Otherwise the kernel would go on feeding the slow reader. */
        const struct linger reset = {.l_onoff = 1, .l_linger = 0};
        setsockopt(connection->socket, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    }
    shutdown(connection->socket, SHUT_RDWR);
    connection->is_cut = true;
}

/* A client that has closed looks like one that has only finished sending. An interim response,
 * which HTTP/1.1 clients must skip, tells them apart: the closed one answers with a reset. */
static void ask_if_there(const struct connection *connection) {
    static const char INTERIM[] = "HTTP/1.1 100 Continue\r\n\r\n";
    if (!connection->request.is_http_1_0) {
        send(connection->socket, INTERIM, strlen(INTERIM), MSG_DONTWAIT | MSG_NOSIGNAL);
    }
}

static void watch_one(const struct connections *connections, struct connection *connection,
                      short events, struct pool *pool, int64_t now) {
    bool just_ended = (events & POLLRDHUP) && !connection->saw_end_at;
    if (just_ended) {
        connection->saw_end_at = now;
    }
    if (connection->stage == STAGE_WORKING) {
        if (events & (POLLHUP | POLLERR)) {
            pool_hurry(pool, &connection->request.job, STOP_LOAD);
        } else if (just_ended && (events & POLLOUT)) {
            ask_if_there(connection);
        }
        return;
    }
    bool waits_in_vain = connection->stage != STAGE_SENDING && connection->saw_end_at &&
                         now - connection->saw_end_at > AFTER_END;
    if (waits_in_vain ||
        now - connection->since > connections->settings->client_timeout_ms * MILLISECOND) {
        cut(connection);
    }
}

void connections_watch(struct connections *connections, struct pool *pool, int64_t now) {
    for (int i = 0; i < connections->count; i++) {
        connections->watched[i] =
            (struct pollfd){.fd = connections->open[i]->socket, .events = POLLRDHUP | POLLOUT};
    }
    poll(connections->watched, connections->count, 0);
    for (int i = 0; i < connections->count; i++) {
        watch_one(connections, connections->open[i], connections->watched[i].revents, pool, now);
    }
}

static bool is_in_use(const struct connection *connection, int64_t now) {
    return connection->stage != STAGE_IDLE || now - connection->since < FRESH_FOR;
}

void connections_make_room(struct connections *connections, int64_t now) {
    struct connection *oldest = NULL;
    for (int i = 0; i < connections->count; i++) {
        struct connection *connection = connections->open[i];
        if (!is_in_use(connection, now) && !connection->is_cut &&
            (!oldest || connection->since < oldest->since)) {
            oldest = connection;
        }
    }
    if (oldest) {
        cut(oldest);
    }
}

bool connections_in_use(const struct connections *connections, bool late_ones_too, int64_t now) {
    for (int i = 0; i < connections->count; i++) {
        const struct connection *connection = connections->open[i];
        if ((late_ones_too || !connection->is_late) && is_in_use(connection, now)) {
            return true;
        }
    }
    return false;
}
