#include "api/write/cells.h"

enum { VALUE_BYTES = sizeof ",\"NESW\"" - 1 };

/* Text is stored a whole piece at a time, and the end then moves on by the bytes that count. */
struct piece {
    char text[7];
    uint8_t size;
};

static char *put(char *out, const struct piece *piece) {
    memcpy(out, piece, sizeof *piece);
    return out + piece->size;
}

static char *put_number(char *out, int number) {
    *out++ = ',';
    if (number < 0) {
        *out++ = '-';
    }
    unsigned rest = number < 0 ? -number : number;
    char *end = out + 1 + (rest > 9) + (rest > 99) + (rest > 999) + (rest > 9999);
    for (char *digit = end; digit > out; rest /= 10) {
        *--digit = (char)('0' + rest % 10);
    }
    return end;
}

static char *put_letters(char *out, const char *letters, int set) {
    *out++ = ',';
    *out++ = '"';
    for (; *letters; letters++, set >>= 1) {
        *out = *letters;
        out += set & 1;
    }
    *out++ = '"';
    return out;
}

static struct piece number_after(char first, int number) {
    struct piece piece = {"", 0};
    piece.size = put_number(piece.text, number) - piece.text;
    piece.text[0] = first;
    return piece;
}

/* Items are written with a comma after each; this ends their list. */
static char *close_list(char *out) {
    out -= out[-1] == ',';
    *out++ = ']';
    return out;
}

static void write_moves(const struct list *list, struct buffer *out) {
    buffer_append(out, span_of("["));
    for (size_t i = 0; i < list->count; i++) {
        buffer_printf(out, "%s[%d,%d]", i ? "," : "", list->entries[i].index,
                      list->entries[i].value);
    }
    buffer_append(out, span_of("]"));
}

static char *put_cells(char *end, const struct list_form *form, int cols, const struct list *list) {
    struct piece col_text[GRID_MAX_SIDE];
    for (int c = 0; c < cols; c++) {
        col_text[c] = number_after(',', c);
    }
    struct piece row_text = number_after('[', 0);
    int row_start = 0;
    const enum list_value kind = form->value;
    const struct list whole = *list; /* a copy that the bytes written cannot alias */
    for (size_t i = 0; i < whole.count; i++) {
        struct entry entry = whole.entries[i];
        if ((unsigned)(entry.index - row_start) >= (unsigned)cols) {
            row_text = number_after('[', entry.index / cols);
            row_start = entry.index / cols * cols;
        }
        end = put(put(end, &row_text), &col_text[entry.index - row_start]);
        if (kind == LIST_LETTERS) {
            end = put_letters(end, form->letters, entry.value);
        } else if (kind != LIST_ONCE) {
            end = put_number(end, entry.value);
        }
        *end++ = ']';
        *end++ = ',';
    }
    return end;
}

void cells_write_list(const struct list_form *form, const struct grid *grid,
                      const struct list *list, struct buffer *out) {
    if (form->of_moves) {
        write_moves(list, out);
        return;
    }
    size_t entry_bytes = strlen("[999,999],") + (form->value == LIST_ONCE ? 0 : VALUE_BYTES);
    char *end = buffer_reserve(out, list->count * entry_bytes + 2 * sizeof(struct piece));
    if (end) {
        *end++ = '[';
        out->size = close_list(put_cells(end, form, grid->cols, list)) - out->data;
    }
}

void cells_write_grid(const struct grid *grid, struct buffer *out) {
    char *end = buffer_reserve(out, (grid_size(grid) + grid->rows + 1) * VALUE_BYTES);
    if (!end) {
        return;
    }
    *end++ = '[';
    for (int r = 0; r < grid->rows; r++) {
        char *start = end;
        for (int c = 0; c < grid->cols; c++) {
            end = put_number(end, grid->cells[r * grid->cols + c]);
        }
        *start = '[';
        *end++ = ']';
        *end++ = ',';
    }
    out->size = close_list(end) - out->data;
}
