#include "CUnicode.h"

#include <unicode/ubrk.h>
#include <unicode/ucnv.h>
#include <unicode/uloc.h>

const char *bipack_marked_encoding(const char *bytes, int32_t count) {
    UErrorCode status = U_ZERO_ERROR;
    return ucnv_detectUnicodeSignature(bytes, count, NULL, &status);
}

int32_t bipack_to_utf8(const char *encoding, const char *bytes, int32_t count, char *utf8, int32_t capacity) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(encoding, &status);
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    int32_t length = ucnv_toAlgorithmic(UCNV_UTF8, converter, utf8, capacity, bytes, count, &status);
    ucnv_close(converter);
    return U_SUCCESS(status) ? length : -1;
}

const char *bipack_three_letter_language(const char *code) { return uloc_getISO3Language(code); }

int32_t bipack_word_breaks(const char *utf8, int32_t length, int32_t *breaks) {
    UErrorCode status = U_ZERO_ERROR;
    UText *text = utext_openUTF8(NULL, utf8, length, &status);
    UBreakIterator *iterator = ubrk_open(UBRK_WORD, "", NULL, 0, &status);
    ubrk_setUText(iterator, text, &status);
    int32_t count = 0;
    while (U_SUCCESS(status) && (breaks[count] = ubrk_next(iterator)) != UBRK_DONE) count++;
    ubrk_close(iterator);
    utext_close(text);
    return count;
}
