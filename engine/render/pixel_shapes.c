// A pixel game's shapes. A pixel is inked if its centre is inside.
#include "render/painter.h"

typedef struct span {
  float left, right; // empty unless left < right
} span;

// The x for which |slope * x + offset| <= reach.
static span between_walls(float slope, float offset, float reach) {
  if (fabsf(slope) < 1e-6f) return fabsf(offset) <= reach ? (span){-INFINITY, INFINITY} : (span){0};
  float a = (-reach - offset) / slope, b = (reach - offset) / slope;
  return (span){fminf(a, b), fmaxf(a, b)};
}

// The pixels of the row at height y: those of the band along the spine, and of the two caps.
static span capsule_row(placement spine, float radius, float y) {
  y -= spine.y;
  span ahead = between_walls(spine.along_x, spine.along_y * y, spine.half_width);
  span aside = between_walls(-spine.along_y, spine.along_x * y, radius);
  span row = {fmaxf(ahead.left, aside.left), fminf(ahead.right, aside.right)};
  if (!(row.left < row.right)) row = (span){INFINITY, -INFINITY};
  for (int end = -1; end <= 1; end += 2) {
    float x = (float)end * spine.along_x * spine.half_width;
    float dy = y - (float)end * spine.along_y * spine.half_width,
          squared = radius * radius - dy * dy;
    if (squared > 0)
      row = (span){fminf(row.left, x - sqrtf(squared)), fmaxf(row.right, x + sqrtf(squared))};
  }
  return (span){ceilf(spine.x + row.left - 0.5f), floorf(spine.x + row.right + 0.5f)};
}

typedef struct inking {
  painter *painter;
  const style *look;
  stamp white;
  float unit; // the length of a pixel
} inking;

static void fill(const inking *ink, span across, float top, float bottom) {
  float u = ink->unit;
  if (across.left < across.right)
    paint_quad(ink->painter, ink->look, ink->white.texture, ink->white.box,
               placement_between(across.left * u, top * u, across.right * u, bottom * u));
}

static void fill_rows(const inking *ink, const span row[2], float top, float bottom) {
  bool has_hole = row[1].left < row[1].right;
  fill(ink, (span){row[0].left, has_hole ? row[1].left : row[0].right}, top, bottom);
  if (has_hole) fill(ink, (span){row[1].right, row[0].right}, top, bottom);
}

// As with a sprite, an odd width lies half a pixel before the rounded position.
static float centre_for(float position, float width) {
  return floorf(position + 0.5f) - fmodf(width, 2) / 2;
}

void paint_pixel_capsule(painter *p, const style *look, placement spine, float thickness) {
  float density = painter_density(p, look),
        width = fmaxf(roundf(2 * spine.half_height * density), 1);
  inking ink = {p, look, .unit = 1 / density};
  if (!(spine.half_height > 0) || !painter_white(p, &ink.white)) return;
  spine.x = centre_for(spine.x * density, width);
  spine.y = centre_for(spine.y * density, width);
  spine.half_width *= density;
  // A little under the radius makes the smallest circles round, and not square.
  float radius = width / 2 - 0.1f, hole = radius - fmaxf(roundf(thickness * density), 1);
  float reach = ceilf(radius + fabsf(spine.along_y) * spine.half_width) + 1;
  float screen_top = floorf(-p->views[look->space].offset_y);
  float top = fmaxf(floorf(spine.y) - reach, screen_top), start = top;
  int rows = (int)fmaxf(fminf(floorf(spine.y) + reach - top, (float)p->screen_height + 1), 0);
  span last[2] = {{0}};
  for (int i = 0; i <= rows; i++) {
    float y = top + (float)i;
    span row[2] = {{0}};
    if (i < rows) row[0] = capsule_row(spine, radius, y + 0.5f);
    if (i < rows && hole > 0) row[1] = capsule_row(spine, hole, y + 0.5f);
    if (row[0].left == last[0].left && row[0].right == last[0].right &&
        row[1].left == last[1].left && row[1].right == last[1].right)
      continue;
    fill_rows(&ink, last, start, y);
    memcpy(last, row, sizeof last);
    start = y;
  }
}

// It inks both end pixels, and `thickness` pixels in each row or column on the way.
void paint_pixel_line(painter *p, const style *look, float x1, float y1, float x2, float y2,
                      float thickness) {
  stamp white;
  if (!(thickness > 0) || !painter_white(p, &white)) return;
  float density = painter_density(p, look), width = fmaxf(roundf(thickness * density), 1);
  float ends[] = {x1, y1, x2, y2};
  // The slight shift keeps a line that passes just between two pixels to one side.
  for (int i = 0; i < 4; i++)
    ends[i] = floorf(ends[i] * density + 0.5f) + fmodf(width, 2) / 2 + (i % 2 ? 0.011f : 0.004f);
  float dx = ends[2] - ends[0], dy = ends[3] - ends[1], length = hypotf(dx, dy);
  float along_x = length > 0 ? dx / length : 1, along_y = length > 0 ? dy / length : 0;
  paint_quad(p, look, white.texture, white.box,
             (placement){(ends[0] + dx / 2) / density, (ends[1] + dy / 2) / density,
                         (length + 0.98f) / 2 / density,
                         width * fmaxf(fabsf(along_x), fabsf(along_y)) / 2 / density, along_x,
                         along_y});
}
