#include "api/warnings.h"

#include <stdarg.h>
#include <stdio.h>

const struct warning *warnings_at(const struct warnings *warnings, size_t index) {
    size_t count = warnings->items.size / sizeof(struct warning);
    return index < count ? (const struct warning *)warnings->items.data + index : NULL;
}

void warnings_add(struct warnings *warnings, const char *code, const char *format, ...) {
    if (!warnings) {
        return;
    }
    for (size_t i = 0; warnings_at(warnings, i); i++) {
        if (strcmp(warnings_at(warnings, i)->code, code) == 0) {
            return;
        }
    }
    struct warning warning = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.detail, sizeof warning.detail, format, arguments);
    va_end(arguments);
    buffer_append(&warnings->items, (struct span){(const char *)&warning, sizeof warning});
}
