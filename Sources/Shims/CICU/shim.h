// ICU, for CUnicode alone. Swift code must not import it: its types would clash with those of Foundation's own copy.
#include <unicode/ucnv.h>
