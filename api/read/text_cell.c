#include "api/read/text_cell.h"

#include "api/read/encoding.h"
#include "api/read/number.h"
#include "api/read/regional.h"
#include "api/read/run.h"

static const struct run_gap SEPARATOR = {
    .blanks = {[0] = ' '},
    .delimiters = {[0] = ',', [',' & 15] = ',', [';' & 15] = ';', ['\t'] = '\t'},
};

static const char ZERO_FOR_O[] = "A board of O and # takes the letter O for on, and no digits.";

static bool made_of(struct span word, const char *bytes) {
    size_t size = 0;
    while (size < word.size && word.data[size] && strchr(bytes, word.data[size])) {
        size++;
    }
    return size == word.size;
}

bool text_cell_is_bulbs(const struct reader *reader, struct span word) {
    return reader->rules->bulbs && made_of(word, "Oo#0") && !made_of(word, "0");
}

bool text_cell_refuse_title(struct reader *reader, struct span word) {
    reader_refuse(reader, ERROR_MALFORMED_BODY,
                  "Line %zu has %s, which is not a number%s. The body is JSON, or a text grid with "
                  "no title, header or labels.",
                  reader_line(reader), error_quote(word).text,
                  reader->rules->bulbs ? " or a row of O and #" : "");
    return encoding_explain(reader, word);
}

static bool refuse_word(struct reader *reader, struct span word) {
    if (reader->count == 0 && !reader->counted) {
        return text_cell_refuse_title(reader, word);
    }
    reader_refuse_cell(reader, error_quote(word).text);
    reader_advise(reader, "A text grid has no titles, labels, notes or number formats.");
    return encoding_explain(reader, word);
}

static bool read_bulbs(struct reader *reader, struct span word) {
    const char *after = reader->at;
    reader->at = word.data;
    if (!reader_store_bulbs(reader)) {
        return false;
    }
    if (reader->at < word.data + word.size) {
        bool title = reader->grid.rows == 0 && !made_of(word, "Oo#01");
        return title ? text_cell_refuse_title(reader, word) : reader_refuse_bulb(reader);
    }
    reader->at = after;
    return true;
}

static bool read_number(struct reader *reader, struct span word, double value) {
    /* Where a cell is one digit, 001 is more likely three cells than one. */
    bool joined = reader->rules->max <= 9 && word.size > 1 && number_is_digit(word.data[1]) &&
                  made_of(word, "0123456789");
    if (joined) {
        reader_refuse_cell(reader, error_quote(word).text);
        reader_advise(reader, "Put a space or a comma between cells.");
        return reader->rules->bulbs && made_of(word, "0") && reader_advise(reader, ZERO_FOR_O);
    }
    return reader_allows(reader, value) ? reader_store(reader, (int)value)
                                        : reader_refuse_number(reader, word);
}

/* The first word decides between letters and numbers. They do not mix, as 0 is off and O is on. */
static bool read_word(struct reader *reader) {
    struct span word = word_take(reader);
    double value = 0;
    if (reader->count == 0) {
        reader->lettered = text_cell_is_bulbs(reader, word);
    }
    if (reader->lettered) {
        return read_bulbs(reader, word);
    }
    if (!regional_check_word(reader, word)) {
        return false;
    }
    if (word_is_number(word, &value)) {
        return read_number(reader, word, value);
    }
    bool on = span_is_any_case(word, "true");
    if (reader->rules->bulbs && (on || span_is_any_case(word, "false"))) {
        return reader_store(reader, on);
    }
    if (text_cell_is_bulbs(reader, word)) {
        reader_refuse_cell(reader, error_quote(word).text);
        reader_advise(reader, "The cells before it are numbers.");
        return reader_advise(reader, ZERO_FOR_O);
    }
    return refuse_word(reader, word);
}

bool text_cell_read_line(struct reader *reader, struct word_gap gap) {
    for (; !word_at_line_end(reader); gap = word_skip_gap(reader)) {
        if (reader->count < reader->limit && word_follows_empty_field(reader, gap)) {
            reader_refuse_cell(reader, "empty");
            return reader_advise(reader, "Fill every cell, and remove headers and empty columns.");
        }
        if (!reader->lettered) {
            run_read(reader, &SEPARATOR);
        }
        if (reader->count == reader->limit) {
            return reader_refuse_surplus(reader);
        }
        if (!read_word(reader)) {
            return false;
        }
    }
    return true;
}
