#include "api/read/encoding.h"

#include <stdio.h>

struct span encoding_character(struct span text) {
    size_t size = 1;
    while (text.data[0] & 0x80 && size < 4 && size < text.size &&
           (text.data[size] & 0xC0) == 0x80) {
        size++;
    }
    return (struct span){text.data, size};
}

/* Of a character of two bytes or more. */
static unsigned code_point(struct span character) {
    unsigned point = (unsigned char)character.data[0] & 0x7FU >> character.size;
    for (size_t i = 1; i < character.size; i++) {
        point = point << 6 | (character.data[i] & 0x3F);
    }
    return point;
}

bool encoding_explain(struct reader *reader, struct span word) {
    const char *at = word.data;
    while (at < word.data + word.size && !(*at & 0x80)) {
        at++;
    }
    if (at == word.data + word.size) {
        return false;
    }
    struct span character = encoding_character((struct span){at, (size_t)(reader->end - at)});
    json_t *valid = json_stringn(character.data, character.size);
    if (!valid) {
        return reader_refuse(reader, ERROR_MALFORMED_BODY,
                             "The body is not UTF-8: byte %td (line %zu) is 0x%02X. Save it as "
                             "UTF-8 text.",
                             at - reader->start, reader_line(reader), (unsigned char)*at);
    }
    json_decref(valid);
    char advice[80];
    snprintf(advice, sizeof advice, "Byte %td starts the character U+%04X, which is not ASCII.",
             at - reader->start, code_point(character));
    return reader_advise(reader, advice);
}

static const char *mistake_in(struct span body) {
    static const char UTF_16[] = "UTF-16 or UTF-32. Save it as UTF-8";
    static const char WORKBOOK[] = "a workbook or an archive. Save the sheet as CSV";
    static const char COMMENT[] = "a comment, which neither JSON nor a text grid has. Remove it";
    static const char TWICE[] = "JSON inside a JSON string. Encode it only once";
    static const char FORM[] = "a form. Send the grid itself: curl --data-binary @file";
    static const char SHELL[] = "JSON in a shell's single quotes. Put the JSON in a file and "
                                "send it with curl --data-binary @file";
    static const char *const SIGNS[][2] = {
        {"\xFF\xFE", UTF_16},
        {"\xFE\xFF", UTF_16},
        {"PK\x03\x04", WORKBOOK},
        {"\xD0\xCF\x11\xE0", WORKBOOK},
        {"\x1F\x8B", "gzip. Send it uncompressed"},
        {"{\\rtf", "rich text. Save it as plain text"},
        {"```", "a Markdown code block. Remove its first and last lines"},
        {"//", COMMENT},
        {"/*", COMMENT},
        {"----", FORM},
        {"grid=", FORM},
        {"%7B", FORM},
        {"'{", SHELL},
        {"'[", SHELL},
        {"\"{", TWICE},
        {"\"[", TWICE},
        {"[object ", "a JavaScript object. Pass it through JSON.stringify"},
        {"@", "the name of a file. Send its content: curl --data-binary @file"},
    };
    for (size_t i = 0; i < sizeof SIGNS / sizeof *SIGNS; i++) {
        size_t size = strlen(SIGNS[i][0]);
        if (body.size >= size && memcmp(body.data, SIGNS[i][0], size) == 0) {
            return SIGNS[i][1];
        }
    }
    bool half_zero = body.size >= 2 && !body.data[0] != !body.data[1];
    return half_zero ? UTF_16 : NULL;
}

void encoding_explain_body(struct span body, struct error *error) {
    const char *mistake = mistake_in(body);
    if (mistake) {
        error_set(error, ERROR_MALFORMED_BODY, "From byte 0, the body looks like %s.", mistake);
    }
}
