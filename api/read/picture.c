/* libpng's simplified interface is not used: it inflates every text chunk and all surplus image
 * data, which a small file can make last for seconds, and it converts greys by their gamma. */
#include "api/read/picture.h"

#include <png.h>

enum { WHITE = 255, LAST_PASS = 6, MOST_SURPLUS = 16 * 1024 };

struct source {
    struct reader *reader;
    size_t surplus; /* bytes asked for after the last row */
};

static void take_bytes(png_structp png, png_bytep bytes, size_t size) {
    struct source *source = png_get_io_ptr(png);
    struct reader *reader = source->reader;
    bool has_all_rows = png_get_current_pass_number(png) > LAST_PASS ||
                        (reader->grid.rows > 0 &&
                         png_get_current_row_number(png) >= (png_uint_32)reader->grid.rows);
    source->surplus += has_all_rows ? size : 0;
    if (size > reader_rest(reader).size || source->surplus > MOST_SURPLUS) {
        png_error(png, has_all_rows ? "it has too much data" : "it is cut off");
    }
    memcpy(bytes, reader->at, size);
    reader->at += size;
}

static void fail(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), ERROR_MALFORMED_BODY,
              "The PNG cannot be read: %.80s. Send it whole, as with curl --data-binary.", message);
    png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static int value_of(const struct reader *reader, int grey) {
    bool is_dark = grey < reader->options->threshold;
    switch (reader->rules->pixels) {
    case PIXELS_PLAN:
        return is_dark ? reader->rules->wall : 0;
    case PIXELS_MASK:
        return !is_dark;
    default:
        return grey;
    }
}

/* Each cell first holds its pixel's grey and alpha. */
static bool read_pixels(struct reader *reader, struct heap *heap, png_structp png, png_infop info) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    png_uint_32 width = png_get_image_width(png, info);
    png_uint_32 height = png_get_image_height(png, info);
    if (width > GRID_MAX_SIDE || height > GRID_MAX_SIDE) {
        return error_set(reader->error, ERROR_GRID_TOO_LARGE,
                         "The PNG is %u pixels wide and %u high. Each pixel is a cell, so scale it "
                         "to at most %d each way.",
                         width, height, GRID_MAX_SIDE);
    }
    struct grid *grid = &reader->grid;
    *grid = (struct grid){(int)height, (int)width,
                          heap_alloc(heap, (size_t)width * height, sizeof *grid->cells)};
    if (!grid->cells) {
        return error_no_memory(reader->error);
    }
    png_bytep rows[GRID_MAX_SIDE];
    for (int row = 0; row < grid->rows; row++) {
        rows[row] = (png_bytep)(grid->cells + row * grid->cols);
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, -1, -1);
    png_set_add_alpha(png, WHITE, PNG_FILLER_AFTER);
    png_read_image(png, rows);
    int cell_of_grey[WHITE + 1] = {0};
    for (int grey = 0; grey <= WHITE; grey++) {
        reader_cell_of(reader, value_of(reader, grey), &cell_of_grey[grey]);
    }
    for (size_t i = 0; i < grid_size(grid); i++) {
        const png_byte *pixel = (png_bytep)&grid->cells[i];
        int on_white = WHITE - ((WHITE - pixel[0]) * pixel[1] + WHITE / 2) / WHITE;
        grid->cells[i] = (int16_t)cell_of_grey[on_white];
    }
    return true;
}

static bool try_reading(struct reader *reader, struct heap *heap, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_pixels(reader, heap, png, info);
}

bool picture_read(struct reader *reader, struct heap *heap) {
    if (reader->rules->pixels == PIXELS_REFUSED) {
        return error_set(
            reader->error, ERROR_MALFORMED_BODY,
            "The body is a PNG, which cannot stand for these cells. Send JSON or text.");
    }
    struct source source = {reader};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reader->error, fail, ignore);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, take_bytes);
    bool read = info ? try_reading(reader, heap, png, info) : error_no_memory(reader->error);
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}
