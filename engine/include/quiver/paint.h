// A host's own drawing over a frame, for notices and debugging aids. No script runs, and the game
// cannot tell.
#ifndef QUIVER_PAINT_H
#define QUIVER_PAINT_H

#include <quiver/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

// Builds a frame as qv_draw does, but without on_draw. It always works: where the objects cannot be
// drawn, as after a failure or with no game, the frame has only its background.
QV_API void qv_draw_objects(qv_engine *engine, const qv_draw_desc *desc);

// These add to the frame last built, above all that it has, so read the draw list after them.
// Positions are in the game's screen pixels, and colours are 0xRRGGBBAA. What is not finite, or
// finds no memory, is left out.
QV_API void qv_paint_rect(qv_engine *engine, float x, float y, float width, float height,
                          uint32_t color);
QV_API void qv_paint_line(qv_engine *engine, float x1, float y1, float x2, float y2,
                          float thickness, uint32_t color);
// UTF-8 in the built-in font, from its top left corner.
QV_API void qv_paint_text(qv_engine *engine, const char *text, float x, float y, float size,
                          uint32_t color);
// Outlines every body, in a colour for each type, and faintly where `collides` is off.
QV_API void qv_paint_hitboxes(qv_engine *engine);

// Of the widest line, as qv_paint_text would draw it.
QV_API float qv_text_width(const qv_engine *engine, const char *text, float size);

#ifdef __cplusplus
}
#endif
#endif
