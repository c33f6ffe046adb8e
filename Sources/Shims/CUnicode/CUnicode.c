#include "CUnicode.h"

#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

const char *bipack_unicode_form(const char *bytes, int32_t count) {
    // ICU gives this confidence to UTF-16 when nothing speaks for or against it.
    const int32_t undecided = 10;
    const char *form = "UTF-8";
    UErrorCode status = U_ZERO_ERROR;
    int32_t found = 0;
    UCharsetDetector *detector = ucsdet_open(&status);
    ucsdet_setText(detector, bytes, count, &status);
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &found, &status);
    // The best match comes first, so it is taken last.
    while (found-- > 0) {
        const char *name = ucsdet_getName(matches[found], &status);
        if (strncmp(name, "UTF-16", 6) == 0 && ucsdet_getConfidence(matches[found], &status) > undecided) form = name;
    }
    ucsdet_close(detector);
    return form;
}

int32_t bipack_to_utf8(const char *encoding, const char *bytes, int32_t count, char *utf8, int32_t capacity) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(encoding, &status);
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    int32_t length = ucnv_toAlgorithmic(UCNV_UTF8, converter, utf8, capacity, bytes, count, &status);
    ucnv_close(converter);
    return U_SUCCESS(status) ? length : -1;
}
