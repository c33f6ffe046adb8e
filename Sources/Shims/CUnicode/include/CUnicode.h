// The calls of ICU that decode a text file, name a language and find words, with none of ICU's types in sight.
#ifndef BIPACK_CUNICODE_H
#define BIPACK_CUNICODE_H

#include <stdint.h>

/// The name of the encoding that a byte order mark states, or NULL if the bytes do not begin with one.
const char *bipack_marked_encoding(const char *bytes, int32_t count);

/// Converts bytes to UTF-8, and returns its length, or -1 if they are not valid in that encoding.
int32_t bipack_to_utf8(const char *encoding, const char *bytes, int32_t count, char *utf8, int32_t capacity);

/// The three letters of ISO 639-2 for a language's two, or an empty text.
const char *bipack_three_letter_language(const char *code);

/// Writes the offsets at which words and what lies between them end, and returns their count. `breaks` must have room
/// for one more than `length`.
int32_t bipack_word_breaks(const char *utf8, int32_t length, int32_t *breaks);

#endif
