#include "api/read/word.h"

#include "api/read/number.h"

enum { SPACE = 1, TAB = 2, MARK = 4, LINE_END = 8 };

static const uint8_t KINDS[256] = {
    [' '] = SPACE, ['\t'] = TAB, [','] = MARK, [';'] = MARK, ['\n'] = LINE_END, ['\r'] = LINE_END,
};

static int kind_of(char byte) {
    return KINDS[(unsigned char)byte];
}

/* The size of the no-break or wide space here, or 0. Web pages leave them for plain spaces. */
static size_t wide_space(const char *at, const char *end) {
    if (end - at >= 2 && memcmp(at, "\u00A0", 2) == 0) {
        return 2;
    }
    bool found = end - at >= 3 && (memcmp(at, "\u3000", 3) == 0 || memcmp(at, "\u202F", 3) == 0 ||
                                   (memcmp(at, "\u2000", 3) >= 0 && memcmp(at, "\u200A", 3) <= 0));
    return found ? 3 : 0;
}

struct span word_rest_of_line(const struct reader *reader) {
    struct span line = reader_rest(reader);
    for (const char *ending = "\n\r"; *ending; ending++) {
        const char *found = memchr(line.data, *ending, line.size);
        line.size = found ? (size_t)(found - line.data) : line.size;
    }
    return line;
}

/* An empty pair of quotes counts as a space, so the separators around it make an empty field. */
static inline struct word_gap skip(struct reader *reader, int kinds) {
    struct word_gap gap = {.starts_line = kinds & LINE_END};
    const char *at = reader->at;
    for (size_t size = 1; size > 0 && at < reader->end; at += size) {
        int kind = kind_of(*at);
        if (kind & kinds) {
            gap.marks = kind == LINE_END ? 0 : gap.marks + (kind == MARK);
            gap.tabs = kind == LINE_END ? 0 : gap.tabs + (kind == TAB);
            size = 1;
        } else if (*at == '"') {
            size = reader->end - at >= 2 && at[1] == '"' ? 2 : 0;
        } else {
            size = *at & 0x80 ? wide_space(at, reader->end) : 0;
        }
    }
    reader->at = at;
    return gap;
}

struct word_gap word_skip_gap(struct reader *reader) {
    return skip(reader, SPACE | TAB | MARK);
}

bool word_find_line(struct reader *reader, struct word_gap *gap) {
    *gap = skip(reader, SPACE | TAB | MARK | LINE_END);
    return reader->at < reader->end;
}

static bool tab_follows_word(struct reader ahead) {
    word_take(&ahead);
    struct word_gap gap = word_skip_gap(&ahead);
    return gap.tabs > 0 && gap.marks == 0 && !word_at_line_end(&ahead);
}

/* Tabs are only padding beside a comma or a semicolon, and before a line that they do not split. */
bool word_follows_empty_field(const struct reader *reader, struct word_gap gap) {
    if (gap.starts_line) {
        return gap.marks > 0 || (gap.tabs > 0 && tab_follows_word(*reader));
    }
    return (gap.marks ? gap.marks : gap.tabs) > 1;
}

static bool ends_word(const char *at, const char *end) {
    return at == end || kind_of(*at) || (*at & 0x80 && wide_space(at, end));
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
        while (at < end && *at != '"' && kind_of(*at) != LINE_END) {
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
