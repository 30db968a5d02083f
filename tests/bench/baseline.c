/* The yardsticks of `make bench`: bare libmicrohttpd, answering on its I/O thread.
 *
 *   baseline discard   drops the body
 *   baseline tree      decodes the body as a jansson tree, and frees it
 */
#include <arpa/inet.h>
#include <jansson.h>
#include <microhttpd.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct upload {
    size_t size;
    size_t capacity;
    char data[];
};

static struct upload *start_upload(struct MHD_Connection *connection, bool keep) {
    const char *length = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Length");
    size_t capacity = keep && length ? strtoul(length, NULL, 10) : 0;
    struct upload *upload = malloc(sizeof *upload + capacity);
    if (upload) {
        *upload = (struct upload){.capacity = capacity};
    }
    return upload;
}

static enum MHD_Result handle(void *as_tree, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *data,
                              size_t *size, void **state) {
    (void)url, (void)method, (void)version;
    struct upload *upload = *state;
    if (!upload) {
        *state = start_upload(connection, as_tree);
        return *state ? MHD_YES : MHD_NO;
    }
    if (*size > 0) {
        if (*size <= upload->capacity - upload->size) {
            memcpy(upload->data + upload->size, data, *size);
            upload->size += *size;
        }
        *size = 0;
        return MHD_YES;
    }
    unsigned status = 200;
    if (as_tree) {
        json_t *tree = json_loadb(upload->data, upload->size, 0, NULL);
        status = tree ? 200 : 400;
        json_decref(tree);
    }
    struct MHD_Response *response =
        MHD_create_response_from_buffer(2, "{}", MHD_RESPMEM_PERSISTENT);
    enum MHD_Result queued = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

static void completed(void *unused, struct MHD_Connection *connection, void **state,
                      enum MHD_RequestTerminationCode code) {
    (void)unused, (void)connection, (void)code;
    free(*state);
    *state = NULL;
}

int main(int argc, char **argv) {
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTERM);
    sigprocmask(SIG_BLOCK, &stop, NULL);

    void *as_tree = argc > 1 && strcmp(argv[1], "tree") == 0 ? argv : NULL;
    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD, 0, NULL, NULL, handle, as_tree, MHD_OPTION_SOCK_ADDR,
        &loopback, MHD_OPTION_NOTIFY_COMPLETED, completed, NULL, MHD_OPTION_END);
    if (!daemon) {
        return 1;
    }
    fprintf(stderr, "http://127.0.0.1:%d/\n",
            MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    int received = 0;
    sigwait(&stop, &received);
    MHD_stop_daemon(daemon);
    return 0;
}
