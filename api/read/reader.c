#include "api/read/reader.h"

#include <stdio.h>

#include "api/read/encoding.h"
#include "api/read/number.h"

size_t reader_line(const struct reader *reader) {
    size_t line = 1;
    size_t size = (size_t)(reader->at - reader->start);
    const char *text = reader->start;
    for (size_t i = 1; i < size; i++) {
        line += (text[i] == '\r') | ((text[i] == '\n') & (text[i - 1] != '\r'));
    }
    return line + (size > 0 && (text[0] == '\r' || text[0] == '\n'));
}

bool reader_refuse(const struct reader *reader, enum error_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_v(reader->error, code, format, arguments);
    va_end(arguments);
    reader->error->line = reader_line(reader);
    return false;
}

bool reader_advise(struct reader *reader, const char *advice) {
    char *detail = reader->error->detail;
    size_t used = strlen(detail);
    snprintf(detail + used, ERROR_DETAIL_SIZE - used, " %s", advice);
    return false;
}

bool reader_refuse_cell(struct reader *reader, const char *found) {
    const struct grid *grid = &reader->grid;
    size_t row = reader->counted ? reader->count / (size_t)grid->cols : (size_t)grid->rows;
    size_t col = reader->count - row * (size_t)grid->cols;
    reader_refuse(reader, ERROR_INVALID_GRID,
                  "The cell at row %zu, column %zu (line %zu) is %s. A cell is %s.", row, col,
                  reader_line(reader), found, reader->rules->meaning);
    return error_at_cell(reader->error, (int)row, (int)col);
}

bool reader_refuse_number(struct reader *reader, struct span number) {
    reader_refuse_cell(reader, error_quote(number).text);
    return number.size > NUMBER_MAX_SIZE &&
           reader_advise(reader, "A number has at most 64 characters.");
}

bool reader_refuse_surplus(struct reader *reader) {
    const struct grid *grid = &reader->grid;
    if (reader->counted) {
        return reader_refuse(reader, ERROR_INVALID_GRID,
                             "The counts say %d by %d, but line %zu has more cells than that.",
                             grid->rows, grid->cols, reader_line(reader));
    }
    return reader_refuse(reader, ERROR_GRID_TOO_LARGE,
                         "Row %d (line %zu) has too many cells. A grid has at most %d columns.",
                         grid->rows, reader_line(reader), GRID_MAX_SIDE);
}

bool reader_store_bulbs(struct reader *reader) {
    static const uint8_t CELL_PLUS_ONE[256] = {['#'] = 1, ['O'] = 2, ['o'] = 2};
    const unsigned char *text = (const unsigned char *)reader->at;
    size_t size = reader_rest(reader).size;
    size_t room = reader->limit - reader->count;
    size_t most = size < room ? size : room;
    int16_t *cells = reader->grid.cells + reader->count;
    size_t taken = 0;
    for (; taken < most && CELL_PLUS_ONE[text[taken]]; taken++) {
        cells[taken] = CELL_PLUS_ONE[text[taken]] - 1;
    }
    reader->at += taken;
    reader->count += taken;
    return taken == size || !CELL_PLUS_ONE[text[taken]] || reader_refuse_surplus(reader);
}

bool reader_refuse_bulb(struct reader *reader) {
    struct span character = encoding_character(reader_rest(reader));
    reader_refuse_cell(reader, error_quote(character).text);
    reader_advise(reader, "Among O and #, on is the letter O, and there are no digits or notes.");
    return encoding_explain(reader, character);
}

bool reader_open_row(struct reader *reader) {
    reader->limit = reader->count + GRID_MAX_SIDE;
    return reader->grid.rows < GRID_MAX_SIDE ||
           reader_refuse(reader, ERROR_GRID_TOO_LARGE,
                         "Row %d (line %zu) is one too many. A grid has at most %d rows.",
                         reader->grid.rows, reader_line(reader), GRID_MAX_SIDE);
}

bool reader_close_row(struct reader *reader) {
    struct grid *grid = &reader->grid;
    int cols = (int)(reader->count - grid_size(grid));
    if (cols == 0) {
        return reader_refuse(reader, ERROR_INVALID_GRID,
                             "Row %d (line %zu) is empty. A row has 1 to %d cells.", grid->rows,
                             reader_line(reader), GRID_MAX_SIDE);
    }
    if (grid->rows > 0 && cols != grid->cols) {
        return reader_refuse(reader, ERROR_INVALID_GRID,
                             "Row %d (line %zu) has %d cell%s, but row 0 has %d. All rows have the "
                             "same length.",
                             grid->rows, reader_line(reader), cols, cols == 1 ? "" : "s",
                             grid->cols);
    }
    grid->cols = cols;
    grid->rows++;
    return true;
}
