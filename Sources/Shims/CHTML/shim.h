// Gumbo, an HTML parser, which knows the character references that subtitles use.
#include <gumbo.h>
