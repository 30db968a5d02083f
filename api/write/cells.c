#include "api/write/cells.h"

/* Text is stored a whole piece at a time, and the end then moves on by the bytes that count. */
struct piece {
    char text[7];
    uint8_t size;
};

static char *put(char *out, const struct piece *piece) {
    memcpy(out, piece, sizeof *piece);
    return out + piece->size;
}

char *cells_write_value(char *out, int cell, int mark) {
    (void)mark;
    *out++ = ',';
    if (cell < 0) {
        *out++ = '-';
    }
    unsigned rest = cell < 0 ? -cell : cell;
    char *end = out + 1 + (rest > 9) + (rest > 99) + (rest > 999) + (rest > 9999);
    for (char *digit = end; digit > out; rest /= 10) {
        *--digit = (char)('0' + rest % 10);
    }
    return end;
}

static struct piece number_after(char first, int number) {
    struct piece piece = {"", 0};
    piece.size = cells_write_value(piece.text, number, 0) - piece.text;
    piece.text[0] = first;
    return piece;
}

/* Counts in bytes, which the compiler adds a whole vector at a time. */
size_t cells_count_marked(const struct grid *grid, const uint8_t *marks) {
    enum { STRETCH = 240 };
    size_t size = grid_size(grid);
    size_t total = 0;
    for (size_t start = 0; start < size; start += STRETCH) {
        size_t length = size - start < STRETCH ? size - start : STRETCH;
        uint8_t count = 0;
        for (size_t i = 0; i < length; i++) {
            count += marks[start + i] != 0;
        }
        total += count;
    }
    return total;
}

/* Skips empty rows and words, and is otherwise free of branches: half of a board's cells are
 * pressed, in no order that could be predicted. */
static int list_marked_columns(const uint8_t *marks, int cols, int16_t *columns) {
    static const uint8_t EMPTY_ROW[GRID_MAX_SIDE];
    int count = 0;
    if (memcmp(marks, EMPTY_ROW, cols) == 0) {
        return 0;
    }
    for (int c = 0; c < cols;) {
        uint64_t word = 1;
        int end = cols;
        if (c + (int)sizeof word <= cols) {
            memcpy(&word, marks + c, sizeof word);
            end = c + (int)sizeof word;
        }
        for (c = word ? c : end; c < end; c++) {
            columns[count] = c;
            count += marks[c] != 0;
        }
    }
    return count;
}

/* Items are written with a comma after each; this ends their list. */
static char *close_list(char *out) {
    out -= out[-1] == ',';
    *out++ = ']';
    return out;
}

void cells_write_marked(const struct grid *grid, const uint8_t *marks, cells_detail_fn *detail,
                        struct buffer *out) {
    size_t entry_bytes = strlen("[999,999],") + (detail ? CELLS_DETAIL_BYTES : 0);
    size_t entries = cells_count_marked(grid, marks);
    char *end = buffer_reserve(out, entries * entry_bytes + 2 * sizeof(struct piece));
    if (!end) {
        return;
    }
    struct piece col_text[GRID_MAX_SIDE];
    for (int c = 0; c < grid->cols; c++) {
        col_text[c] = number_after(',', c);
    }
    int16_t columns[GRID_MAX_SIDE] = {0};
    *end++ = '[';
    for (int r = 0; r < grid->rows; r++, marks += grid->cols) {
        const int16_t *cells = grid->cells + r * grid->cols;
        struct piece row_text = number_after('[', r);
        int count = list_marked_columns(marks, grid->cols, columns);
        for (int i = 0; i < count; i++) {
            int c = columns[i];
            end = put(put(end, &row_text), &col_text[c]);
            if (detail) {
                end = detail(end, cells[c], marks[c]);
            }
            *end++ = ']';
            *end++ = ',';
        }
    }
    out->size = close_list(end) - out->data;
}

void cells_write_grid(const struct grid *grid, struct buffer *out) {
    char *end = buffer_reserve(out, (grid_size(grid) + grid->rows + 1) * CELLS_DETAIL_BYTES);
    if (!end) {
        return;
    }
    *end++ = '[';
    for (int r = 0; r < grid->rows; r++) {
        char *start = end;
        for (int c = 0; c < grid->cols; c++) {
            end = cells_write_value(end, grid->cells[r * grid->cols + c], 0);
        }
        *start = '[';
        *end++ = ']';
        *end++ = ',';
    }
    out->size = close_list(end) - out->data;
}
