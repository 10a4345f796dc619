#include "common/print/lettering.h"

#include <pango/pangocairo.h>

#ifdef __SANITIZE_ADDRESS__
/* fontconfig keeps offsets in place of pointers, so what it holds looks lost. And cairo 1.16 loses
 * under 1 KB inside itself for a title in Chinese. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
__attribute__((visibility("default"))) const char *__lsan_default_options(void);

const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig\nleak:libcairo";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
#endif

/* Pango rounds sizes, so text is laid out larger than it is drawn. */
enum { UNITS_A_MILLIMETRE = 10 };

static cairo_status_t draw_nothing(cairo_scaled_font_t *font, unsigned long glyph, cairo_t *canvas,
                                   cairo_text_extents_t *extents) {
    (void)font, (void)glyph, (void)canvas;
    extents->x_advance = 0.6;
    return CAIRO_STATUS_SUCCESS;
}

/* A box is only a drawing, so the words are added in a font without ink. */
static void keep_as_text(cairo_t *canvas, const char *text) {
    cairo_font_face_t *blank = cairo_user_font_face_create();
    cairo_user_font_face_set_render_glyph_func(blank, draw_nothing);
    cairo_set_font_face(canvas, blank);
    cairo_set_font_size(canvas, UNITS_A_MILLIMETRE);
    cairo_move_to(canvas, 0, 0);
    cairo_show_text(canvas, text);
    cairo_font_face_destroy(blank);
}

bool letter_centred(cairo_t *canvas, const char *text, type_style style, xy top, double width) {
    cairo_save(canvas);
    cairo_translate(canvas, top.x - width / 2, top.y);
    cairo_scale(canvas, 1.0 / UNITS_A_MILLIMETRE, 1.0 / UNITS_A_MILLIMETRE);
    cairo_set_source_rgb(canvas, style.grey, style.grey, style.grey);
    PangoLayout *layout = pango_cairo_create_layout(canvas);
    PangoFontDescription *font =
        pango_font_description_from_string(style.is_bold ? "Sans Bold" : "Sans");
    pango_font_description_set_absolute_size(font, style.size * UNITS_A_MILLIMETRE * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(layout, pango_units_from_double(width * UNITS_A_MILLIMETRE));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    pango_layout_set_text(layout, text, -1);
    cairo_move_to(canvas, 0, 0);
    pango_cairo_show_layout(canvas, layout);
    bool has_fonts = pango_layout_get_unknown_glyphs_count(layout) == 0;
    if (!has_fonts) keep_as_text(canvas, text);
    g_object_unref(layout);
    cairo_new_path(canvas);
    cairo_restore(canvas);
    return has_fonts;
}
