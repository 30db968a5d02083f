#include "api/buffer.h"

#include <stdarg.h>
#include <stdio.h>

enum { SMALLEST_CAPACITY = 256 };

char *buffer_reserve(struct buffer *buffer, size_t bytes) {
    size_t needed = buffer->size + bytes;
    if (!buffer->failed && (needed > buffer->capacity || !buffer->data)) {
        size_t capacity = buffer->capacity + buffer->capacity / 2 + SMALLEST_CAPACITY;
        capacity = needed > capacity ? needed : capacity;
        char *data = heap_resize(buffer->heap, buffer->data, capacity, 1);
        if (data) {
            buffer->data = data;
            buffer->capacity = capacity;
        }
        buffer->failed = !data;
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
