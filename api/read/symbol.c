#include "api/read/symbol.h"

#include "api/read/encoding.h"

/* The symbols of one byte, as many as there is room for. */
static void store_bytes(struct reader *reader, const char *end) {
    const struct symbol *symbols = reader->legend->symbols;
    const unsigned char *text = (const unsigned char *)reader->at;
    size_t size = (size_t)(end - reader->at);
    size_t room = reader->limit - reader->count;
    size_t most = size < room ? size : room;
    int16_t *cells = reader->grid.cells + reader->count;
    unsigned notations = reader->notations;
    size_t taken = 0;
    for (; taken < most && notations & symbols[text[taken]].notations; taken++) {
        notations &= symbols[text[taken]].notations;
        cells[taken] = symbols[text[taken]].cell;
    }
    reader->notations = notations;
    reader->at += taken;
    reader->count += taken;
}

bool symbol_store_run(struct reader *reader, const char *end) {
    for (store_bytes(reader, end); reader->at < end; store_bytes(reader, end)) {
        if (reader->notations & reader->legend->symbols[reader_peek(reader)].notations) {
            return reader_refuse_surplus(reader);
        }
        struct span character =
            encoding_character((struct span){reader->at, (size_t)(end - reader->at)});
        const struct legend_entry *entry = legend_find(reader->legend, character);
        if (!entry) {
            break;
        }
        if (!reader_store(reader, entry->cell)) {
            return false;
        }
        reader->at += character.size;
    }
    return true;
}

bool symbol_advise_legend(struct reader *reader) {
    return !reader->layer &&
           reader_advise(reader, "If it stands for a cell, say which in the option legend, as "
                                 "pairs such as x:1,-:0.");
}

bool symbol_refuse_notation(struct reader *reader, struct span cell) {
    reader_refuse_at_cell(reader, error_quote(cell).text);
    reader_advise(reader, "The cells before it are in another notation. A board keeps to one: "
                          "numbers, the letter O with #, O with a dot, or T with H.");
    return symbol_advise_legend(reader);
}

bool symbol_refuse(struct reader *reader, struct span character) {
    if (reader->legend->symbols[(unsigned char)character.data[0]].notations) {
        return symbol_refuse_notation(reader, character);
    }
    reader_refuse_cell(reader, error_quote(character).text);
    return symbol_advise_legend(reader);
}

struct symbol_count symbol_count(const struct reader *reader, struct span word) {
    const struct legend *legend = reader->legend;
    struct symbol_count count = {0};
    uint64_t seen = 0;
    while (word.size > 0 && count.characters <= GRID_MAX_SIDE) {
        struct span character = encoding_character(word);
        count.characters++;
        if (!(reader->notations & legend->symbols[(unsigned char)word.data[0]].notations) &&
            !legend_find(legend, character)) {
            count.strange++;
            seen |= UINT64_C(1) << (word.data[character.size - 1] & 63);
        }
        word = (struct span){word.data + character.size, word.size - character.size};
    }
    count.kinds = __builtin_popcountll(seen);
    return count;
}
