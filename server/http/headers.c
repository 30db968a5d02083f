#include "server/http/headers.h"

#include <ctype.h>
#include <stdlib.h>

static bool is_made_of(struct span text, const char *marks) {
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = text.data[i];
        if (!isalnum(byte) && (byte == 0 || !strchr(marks, byte))) {
            return false;
        }
    }
    return text.size > 0;
}

struct tally {
    struct request *request;
    int lengths;
    int encodings;
    int hosts;
    const char *fault;
};

static enum MHD_Result note_header(void *context, enum MHD_ValueKind kind, const char *key,
                                   size_t key_size, const char *text, size_t text_size) {
    (void)kind;
    struct tally *tally = context;
    struct request *request = tally->request;
    struct span name = {key, key_size};
    struct span value = {text ? text : "", text_size};
    if (!is_made_of(name, "!#$%&'*+-.^_`|~")) {
        tally->fault = "A header's name has a space or another character that HTTP forbids.";
    } else if (span_is_any_case(name, "Content-Length")) {
        tally->lengths++;
        request->declared_bytes = strtoull(value.data, NULL, 10);
    } else if (span_is_any_case(name, "Transfer-Encoding")) {
        tally->encodings++;
        request->is_chunked = true;
        if (!span_is_any_case(value, "chunked") || request->is_http_1_0) {
            tally->fault = "The only Transfer-Encoding accepted is chunked, in HTTP/1.1.";
        }
    } else if (span_is_any_case(name, "Host")) {
        tally->hosts++;
    } else if (span_is_any_case(name, "Access-Control-Request-Method")) {
        request->asks_cors = true;
    } else if (span_is_any_case(name, "X-Request-Id") && value.size < sizeof request->id &&
               is_made_of(value, "._-")) {
        headers_copy_safely(request->id, sizeof request->id, value.data);
    }
    return MHD_YES;
}

bool headers_read(struct MHD_Connection *connection, struct request *request) {
    struct tally tally = {.request = request};
    MHD_get_connection_values_n(connection, MHD_HEADER_KIND, note_header, &tally);
    if (tally.lengths + tally.encodings > 1) {
        tally.fault = "The body's length is given twice. Send one Content-Length header or one "
                      "Transfer-Encoding header.";
    } else if (tally.hosts > 1 || (tally.hosts == 0 && !request->is_http_1_0)) {
        tally.fault = "HTTP/1.1 takes exactly one Host header.";
    }
    return !tally.fault ||
           error_set(&request->job.exchange.error, ERROR_MALFORMED_REQUEST, "%s", tally.fault);
}

static enum MHD_Result note_parameter(void *context, enum MHD_ValueKind kind, const char *key,
                                      size_t key_size, const char *text, size_t text_size) {
    (void)kind;
    if (key_size + text_size > 0) {
        const struct argument argument = {
            {key, key_size}, {text ? text : "", text_size}, ORIGIN_QUERY, false};
        options_add_argument(context, argument);
    }
    return MHD_YES;
}

void headers_read_query(struct MHD_Connection *connection, struct options *options) {
    MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, note_parameter, options);
}

void headers_copy_safely(char *out, size_t capacity, const char *text) {
    size_t used = 0;
    for (; *text; text++) {
        bool plain = is_made_of((struct span){text, 1}, "/._-~*");
        if (used + (plain ? 1 : 3) >= capacity) {
            break;
        }
        if (plain) {
            out[used++] = *text;
        } else {
            used += (size_t)sprintf(out + used, "%%%02X", (unsigned char)*text);
        }
    }
    out[used] = '\0';
}
