#include "server/commands/grid_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/operations/random.h"
#include "server/commands/command.h"

/* Numbers start at 1, and are padded to the width of the last so that the names sort in order. */
static bool fill_name(struct span name, int index, int count, struct buffer *path) {
    int width = snprintf(NULL, 0, "%d", count);
    bool is_numbered = false;
    for (size_t i = 0; i < name.size; i++) {
        if (name.data[i] == '{' && i + 1 < name.size && name.data[i + 1] == '}') {
            buffer_printf(path, "%0*d", width, index + 1);
            is_numbered = true;
            i++;
        } else {
            buffer_append(path, (struct span){name.data + i, 1});
        }
    }
    buffer_append(path, (struct span){"", 1});
    return is_numbered;
}

static bool save(const char *path, struct span text) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    bool written = fwrite(text.data, 1, text.size, file) == text.size;
    return fclose(file) == 0 && written;
}

int grid_files_write(struct exchange *exchange, struct span name) {
    struct buffer path = {.heap = &exchange->heap};
    struct buffer text = {.heap = &exchange->heap};
    for (int i = 0, count = random_grid_count(exchange); i < count; i++) {
        path.size = text.size = 0;
        if (!fill_name(name, i, count, &path) && count > 1) {
            fputs("gridsolve: --output needs {} for each grid's number, as in 'test-{}.in'.\n",
                  stderr);
            return EXIT_USAGE;
        }
        random_write_grid(exchange, i, &text);
        if (path.failed || text.failed) {
            fputs("gridsolve: out of memory\n", stderr);
            return EXIT_FAILURE;
        }
        if (!save(path.data, buffer_span(&text))) {
            fprintf(stderr, "gridsolve: cannot write %s: %s\n", path.data, strerror(errno));
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
