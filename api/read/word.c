#include "api/read/word.h"

#include "api/read/number.h"

static const bool ENDS_WORD[256] = {
    [' '] = true, ['\t'] = true, [','] = true, [';'] = true, ['\n'] = true, ['\r'] = true,
};

/* Web pages and word processors leave these where a space was typed. */
static bool take_wide_space(struct reader *reader) {
    return reader_peek(reader) >= 0xC2 &&
           (reader_take(reader, "\u00A0") || reader_take(reader, "\u2002") ||
            reader_take(reader, "\u2003") || reader_take(reader, "\u2007") ||
            reader_take(reader, "\u2009") || reader_take(reader, "\u202F") ||
            reader_take(reader, "\u3000"));
}

struct span word_rest_of_line(const struct reader *reader) {
    struct span line = reader_rest(reader);
    for (const char *ending = "\n\r"; *ending; ending++) {
        const char *found = memchr(line.data, *ending, line.size);
        line.size = found ? (size_t)(found - line.data) : line.size;
    }
    return line;
}

struct word_gap word_skip_gap(struct reader *reader) {
    struct word_gap gap = {0};
    for (;;) {
        int next = reader_peek(reader);
        if (next == ' ' || next == ',' || next == ';' || next == '\t') {
            gap.marks += next == ',' || next == ';';
            gap.tabs += next == '\t';
            reader->at++;
        } else if (!take_wide_space(reader) && !reader_take(reader, "\"\"")) {
            return gap;
        }
    }
}

bool word_find_line(struct reader *reader) {
    for (;; reader->at++) {
        const char *line = reader->at;
        word_skip_gap(reader);
        if (!word_at_line_end(reader)) {
            reader->at = line;
            return true;
        }
        if (reader->at == reader->end) {
            return false;
        }
    }
}

static bool ends_word(const char *at, const char *end) {
    return at == end || ENDS_WORD[(unsigned char)*at] ||
           (*at & 0x80 && take_wide_space(&(struct reader){.at = at, .end = end}));
}

static struct span trim(const char *first, const char *end) {
    while (first < end - 1 && *first == ' ') {
        first++;
    }
    while (first < end - 1 && end[-1] == ' ') {
        end--;
    }
    return (struct span){first, (size_t)(end - first)};
}

struct span word_take(struct reader *reader) {
    const char *first = reader->at;
    /* The longest valid word is a whole board in quotes. Junk is not read much further. */
    size_t most = READER_MAX_CELLS + sizeof "\"\"";
    const char *end = reader_rest(reader).size < most ? reader->end : first + most;
    const char *at = first + 1;
    if (*first == '"') {
        while (at < end && *at != '"' && *at != '\n' && *at != '\r') {
            at++;
        }
        if (at < end && *at == '"' && ends_word(at + 1, reader->end)) {
            reader->at = at + 1;
            return trim(first + 1, at);
        }
    }
    while (!ends_word(at, end)) {
        at++;
    }
    reader->at = at;
    return (struct span){first, (size_t)(at - first)};
}

bool word_is_number(struct span word, double *value) {
    struct reader rest = {.at = word.data, .end = word.data + word.size};
    bool negative = reader_take(&rest, "\u2212");
    if ((negative || reader_take(&rest, "+")) && reader_sees(&rest, "-")) {
        return false;
    }
    struct number number = number_read(reader_rest(&rest));
    *value = negative ? -number.value : number.value;
    return number.size > NUMBER_MAX_SIZE ||
           (number.size > 0 && number.size == reader_rest(&rest).size);
}
