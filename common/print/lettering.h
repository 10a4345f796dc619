/* Text on a page, in any script and direction. Private to this folder. */
#ifndef COMMON_PRINT_LETTERING_H
#define COMMON_PRINT_LETTERING_H

#include "common/shapes/shape.h"

#include <cairo.h>

typedef struct {
    double size; /* millimetres */
    double grey; /* 0 is black */
    bool is_bold;
} type_style;

/* Centres the text under `top`, in lines of at most `width`. It can be searched and copied. False
 * if no installed font has some letter, which is then drawn as a box. */
bool letter_centred(cairo_t *canvas, const char *text, type_style style, xy top, double width);

#endif
