/* The solved grid as an image of about 1000 pixels a side at most.
 *
 * Cells that are large enough carry their shapes. On smaller ones, a few marks are drawn larger
 * than their cells, so that they can still be found, and many marks only colour their cells.
 */
#include <math.h>
#include <png.h>

#include "api/write/format.h"
#include "api/write/stencil.h"

enum { IMAGE_SIDE = 1024, LARGEST_CELL = 48, SMALLEST_FIGURE = 8, LARGEST_OVERSIZED_FIGURE = 32 };
enum { CHANNELS = 3, BORDER_COLOUR = 0x808080, BORDER_SHARE = 50 };

struct canvas {
    int scale;       /* pixels along a cell's side */
    int figure_side; /* pixels along a figure's side, or 0 for no figures */
    int width;
    int height;
    uint8_t *pixels;
    struct heap *heap;
    uint8_t *stencils[1 << SHAPE_COUNT]; /* by set of shapes: the outline, then the figure */
};

static int choose_scale(const struct grid *grid) {
    int scale = IMAGE_SIDE / (grid->rows > grid->cols ? grid->rows : grid->cols);
    return scale < LARGEST_CELL ? scale : LARGEST_CELL;
}

static int choose_figure_side(const struct canvas *canvas, const struct scene *scene) {
    if (canvas->scale >= SMALLEST_FIGURE) {
        return canvas->scale;
    }
    /* The figures may cover a tenth of the image. */
    int side = (int)sqrt(0.1 * canvas->width * canvas->height / ((double)scene->mark_count + 1));
    if (side < SMALLEST_FIGURE) {
        return 0;
    }
    return side < LARGEST_OVERSIZED_FIGURE ? side : LARGEST_OVERSIZED_FIGURE;
}

static uint8_t *pixel_at(const struct canvas *canvas, int x, int y) {
    return canvas->pixels + (y * canvas->width + x) * CHANNELS;
}

static void set_pixel(uint8_t *pixel, uint32_t colour) {
    pixel[0] = colour >> 16;
    pixel[1] = colour >> 8;
    pixel[2] = colour;
}

static void fill_cell(const struct canvas *canvas, int row, int col, uint32_t colour) {
    int scale = canvas->scale;
    uint32_t border =
        scale >= SMALLEST_FIGURE ? colour_between(colour, BORDER_COLOUR, BORDER_SHARE) : colour;
    for (int y = 0; y < scale; y++) {
        uint8_t *pixel = pixel_at(canvas, col * scale, row * scale + y);
        for (int x = 0; x < scale; x++, pixel += CHANNELS) {
            set_pixel(pixel, (x == 0 && col > 0) || (y == 0 && row > 0) ? border : colour);
        }
    }
}

static void paint_through(const struct canvas *canvas, const uint8_t *cover, int row, int col,
                          uint32_t colour) {
    int side = canvas->figure_side;
    int left = col * canvas->scale + (canvas->scale - side) / 2;
    int top = row * canvas->scale + (canvas->scale - side) / 2;
    for (int y = top; y < top + side; y++) {
        for (int x = left; x < left + side; x++, cover++) {
            if (*cover && x >= 0 && y >= 0 && x < canvas->width && y < canvas->height) {
                uint8_t *pixel = pixel_at(canvas, x, y);
                uint32_t under = (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
                set_pixel(pixel, colour_between(under, colour, *cover));
            }
        }
    }
}

static bool draw_figure(struct canvas *canvas, int row, int col, const struct look *look,
                        bool outlined) {
    int side = canvas->figure_side;
    uint8_t **stencil = &canvas->stencils[look->shapes];
    if (!*stencil) {
        *stencil = heap_alloc(canvas->heap, 2, side * side);
        if (!*stencil) {
            return false;
        }
        stencil_cut(look->shapes, side, 0.6F + (float)side / 48, *stencil);
        stencil_cut(look->shapes, side, 0, *stencil + side * side);
    }
    if (outlined) {
        paint_through(canvas, *stencil, row, col, COLOUR_NIGHT);
    }
    paint_through(canvas, *stencil + side * side, row, col, look->ink);
    return true;
}

static bool draw(struct canvas *canvas, const struct picture_style *style,
                 const struct scene *scene) {
    const struct grid *grid = scene->grid;
    bool roomy = canvas->scale >= SMALLEST_FIGURE;
    for (int row = 0, cell = 0; row < grid->rows; row++) {
        for (int col = 0; col < grid->cols; col++, cell++) {
            struct look look = style->look(scene, cell);
            fill_cell(canvas, row, col,
                      scene_is_marked(scene, cell) && !roomy ? look.speck : look.fill);
        }
    }
    for (int cell = 0; canvas->figure_side > 0 && cell < (int)grid_size(grid); cell++) {
        bool marked = scene_is_marked(scene, cell);
        if (roomy || marked) {
            struct look look = style->look(scene, cell);
            if (look.shapes &&
                !draw_figure(canvas, cell / grid->cols, cell % grid->cols, &look, marked)) {
                return false;
            }
        }
    }
    return true;
}

static bool compress(const struct canvas *canvas, struct buffer *out) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = canvas->width,
                       .height = canvas->height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    char *bytes = buffer_reserve(out, size);
    if (!bytes || !png_image_write_to_memory(&image, bytes, &size, 0, canvas->pixels, 0, NULL)) {
        return false;
    }
    out->size += size;
    return true;
}

void format_png(const struct report *report, struct buffer *out) {
    struct canvas canvas = {.scale = choose_scale(report->grid), .heap = report->scratch};
    canvas.width = report->grid->cols * canvas.scale;
    canvas.height = report->grid->rows * canvas.scale;
    canvas.pixels = heap_alloc(canvas.heap, canvas.width * canvas.height, CHANNELS);
    struct scene scene;
    if (!canvas.pixels || !format_scene(report, &scene)) {
        out->failed = true;
        return;
    }
    canvas.figure_side = choose_figure_side(&canvas, &scene);
    out->failed |= !draw(&canvas, report->problem->picture, &scene) || !compress(&canvas, out);
}
