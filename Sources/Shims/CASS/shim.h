// libass, which draws ASS and SSA subtitles.
#include <ass/ass.h>
