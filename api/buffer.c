#include "api/buffer.h"

#include <stdarg.h>
#include <stdio.h>

enum { SPARE_BYTES = 256 };

void buffer_resize(struct buffer *buffer, size_t capacity) {
    char *data = buffer->failed ? NULL : heap_resize(buffer->heap, buffer->data, capacity, 1);
    if (data) {
        buffer->data = data;
        buffer->capacity = capacity;
    }
    buffer->failed = !data;
}

char *buffer_reserve(struct buffer *buffer, size_t bytes) {
    size_t needed = buffer->size + bytes;
    if (needed > buffer->capacity || !buffer->data) {
        size_t grown = buffer->capacity + buffer->capacity / 2;
        buffer_resize(buffer, (needed > grown ? needed : grown) + SPARE_BYTES);
    }
    return buffer->failed ? NULL : buffer->data + buffer->size;
}

void buffer_append(struct buffer *buffer, struct span bytes) {
    char *out = buffer_reserve(buffer, bytes.size);
    if (out) {
        memcpy(out, bytes.data, bytes.size);
        buffer->size += bytes.size;
    }
}

void buffer_printf(struct buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *out = buffer_reserve(buffer, size + 1);
    if (out) {
        va_start(arguments, format);
        buffer->size += (size_t)vsnprintf(out, size + 1, format, arguments);
        va_end(arguments);
    }
}

void buffer_clear(struct buffer *buffer) {
    heap_free(buffer->heap, buffer->data);
    *buffer = (struct buffer){.heap = buffer->heap};
}
