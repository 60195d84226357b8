// Rectangles, circles, capsules and lines as textured quads.
#pragma once

#include "render/painter.h"

// The functions of canvas.h say what their arguments mean.
void paint_rect(painter *p, const style *look, float x, float y, float width, float height,
                float thickness);
void paint_circle(painter *p, const style *look, float x, float y, float radius, float thickness);
void paint_line(painter *p, const style *look, float x1, float y1, float x2, float y2,
                float thickness);

// `spine` runs between the centres of the caps, and its half_height is the radius.
void paint_capsule(painter *p, const style *look, placement spine);

// The shape as one picture, for drawing many alike. False if it needs more than one quad.
bool box_as_strip(painter *p, float width, float height, strip *cut);
bool disc_as_strip(painter *p, const style *look, float radius, strip *cut);
