#include "render/painter.h"

#include "base/wide_angle.h"

#include <float.h>

enum { MAX_RING_SEGMENTS = 4096 };

// In device pixels.
#define LEAST_RADIUS 0.5f // a thinner shape is drawn fainter instead
#define TOP_RADIUS 896.f  // whose quarter fills most of an atlas page

// Stamps come in a ladder of radii, four to each doubling, so that a growing shape reuses them and
// is never stretched enough to spoil its edge. The rungs are the floats with two bits of fraction.
static float ladder_radius(const painter *p, float pixels) {
  const uint32_t rung = 1U << (FLT_MANT_DIG - 3);
  float top = p->stamps.crowded ? WHOLE_SHAPE_RADIUS : TOP_RADIUS;
  floats radius = clamp(splat(pixels), splat(LEAST_RADIUS), splat(top));
  return ((floats)(((uints)radius + rung / 2) & ~(rung - 1)))[0];
}

// A stamp, and how far from the shape's centre it reaches when drawn.
typedef struct fitted {
  stamp stamp;
  float reach;
} fitted;

static bool painter_shape(painter *p, stamp_shape form, stamp *out) {
  return p->status == ASSET_OK &&
         painter_check(p, stamps_shape(&p->stamps, form, out, &p->failure));
}

static bool is_whole(const stamp *s) { return s->left < 0; }

static bool fit(painter *p, const style *look, outline_kind kind, float radius, float thickness,
                fitted *out) {
  stamp_shape form = {kind, ladder_radius(p, radius * painter_density(p, look)), INFINITY};
  if (thickness < radius) form.thickness = rounded_thickness(thickness / radius * form.radius);
  if (!painter_shape(p, form, &out->stamp)) return false;
  out->reach = (out->stamp.left + out->stamp.width) / form.radius * radius;
  return true;
}

static uint16_t midway(uint16_t a, uint16_t b) { return (uint16_t)((a + b + 1) / 2); }

static placement moved(placement at, float ahead, float aside) {
  at.x += at.along_x * ahead - at.along_y * aside;
  at.y += at.along_y * ahead + at.along_x * aside;
  return at;
}

// A band along the spine: the stamp's centre column drawn out, then its halves as caps.
static void paint_band(painter *p, const style *look, const fitted *f, texture_box box,
                       placement bar, bool capped) {
  uint16_t centre = is_whole(&f->stamp) ? midway(box.u0, box.u1) : box.u0;
  paint_quad(p, look, f->stamp.texture, (texture_box){centre, box.v0, centre, box.v1}, bar);
  if (!capped) return;
  placement cap = bar;
  cap.half_width = f->reach / 2;
  float offset = bar.half_width + cap.half_width;
  paint_quad(p, look, f->stamp.texture, (texture_box){box.u1, box.v0, centre, box.v1},
             moved(cap, -offset, 0));
  paint_quad(p, look, f->stamp.texture, (texture_box){centre, box.v0, box.u1, box.v1},
             moved(cap, offset, 0));
}

// The stamp, split down its middle and drawn out to the ends of the spine.
static void paint_fitted(painter *p, const style *look, const fitted *f, placement spine,
                         bool capped) {
  texture_box box = f->stamp.box;
  spine.half_height = f->reach;
  if (is_whole(&f->stamp) && spine.half_width == 0) {
    spine.half_width = f->reach;
    paint_quad(p, look, f->stamp.texture, box, spine);
  } else if (is_whole(&f->stamp)) {
    paint_band(p, look, f, box, spine, capped);
  } else {
    spine.half_height /= 2;
    texture_box mirrored = {box.u0, box.v1, box.u1, box.v0};
    paint_band(p, look, f, mirrored, moved(spine, 0, -spine.half_height), capped);
    paint_band(p, look, f, box, moved(spine, 0, spine.half_height), capped);
  }
}

static void paint_solid(painter *p, style look, outline_kind kind, placement spine, bool capped) {
  float radius = spine.half_height, least = LEAST_RADIUS / painter_density(p, &look);
  if (!(radius > 0)) return;
  if (radius < least) {
    float length = spine.half_width + (capped ? radius : 0);
    look.alpha =
        fminf(look.alpha, 1) * radius / least * (capped ? length / (spine.half_width + least) : 1);
    radius = least;
  }
  fitted f;
  if (fit(p, &look, kind, radius, INFINITY, &f)) paint_fitted(p, &look, &f, spine, capped);
}

void paint_capsule(painter *p, const style *look, placement spine) {
  if (p->pixels)
    paint_pixel_capsule(p, look, spine, INFINITY);
  else
    paint_solid(p, *look, OUTLINE_ROUND, spine, true);
}

void paint_line(painter *p, const style *look, float x1, float y1, float x2, float y2,
                float thickness) {
  if (p->pixels) {
    paint_pixel_line(p, look, x1, y1, x2, y2, thickness);
    return;
  }
  float dx = x2 / 2 - x1 / 2, dy = y2 / 2 - y1 / 2, half_length = hypotf(dx, dy);
  if (half_length == 0) return;
  placement bar = {x1 + dx,       y1 + dy,          half_length,
                   thickness / 2, dx / half_length, dy / half_length};
  if (bar.half_height > bar.half_width)
    bar = (placement){bar.x, bar.y, bar.half_height, bar.half_width, -bar.along_y, bar.along_x};
  bar.half_width -= bar.half_height; // square caps make up the rest
  paint_solid(p, *look, OUTLINE_SQUARE, bar, true);
}

bool painter_band(painter *p, style *look, float half_width, band *found) {
  float density = painter_density(p, look), least = LEAST_RADIUS / density;
  if (!p->pixels && half_width < least) look->alpha = fminf(look->alpha, 1) * half_width / least;
  half_width = fmaxf(half_width, least);
  float made_for = fminf(half_width, WHOLE_SHAPE_RADIUS / density);
  fitted f = {.reach = made_for};
  if (p->pixels ? !painter_white(p, &f.stamp)
                : !fit(p, look, OUTLINE_SQUARE, made_for, INFINITY, &f))
    return false;
  *found = (band){f.stamp.texture, f.stamp.box, f.reach / made_for * half_width};
  found->box.u0 = found->box.u1 = midway(f.stamp.box.u0, f.stamp.box.u1);
  return true;
}

// Each side of the polygon strays from the circle by about a tenth of a pixel.
static int ring_sides(const painter *p, const style *look, float radius) {
  return (int)fminf(fmaxf(PI_F * sqrtf(radius * painter_density(p, look) * 5), 8),
                    MAX_RING_SEGMENTS);
}

static void paint_ring_as_strip(painter *p, style look, float x, float y, float radius,
                                float thickness) {
  uint32_t count = (uint32_t)ring_sides(p, &look, radius);
  band across;
  if (!painter_band(p, &look, thickness / 2, &across)) return;
  qv_vertex *strip = painter_strip_room(p, 2 * count + 2), edge = {.u = across.box.u0};
  if (!strip) return;
  write_color(edge.color, look.color, look.alpha);
  double step = 2 * (double)PI_F / count, cosine = cos(step), sine = sin(step), out_x = 1,
         out_y = 0;
  for (uint32_t i = 0; i < 2 * count; i++) {
    float distance = i % 2 ? radius + across.reach : radius - across.reach;
    strip[i] = edge;
    strip[i].x = x + (float)out_x * distance;
    strip[i].y = y + (float)out_y * distance;
    strip[i].v = i % 2 ? across.box.v1 : across.box.v0;
    if (i % 2 == 0) continue;
    double turned_x = out_x * cosine - out_y * sine;
    out_y = out_x * sine + out_y * cosine;
    out_x = turned_x;
  }
  memcpy(strip + 2 * (size_t)count, strip, 2 * sizeof *strip);
  painter_keep_strip(p, &look, across.texture, 2 * count + 2);
}

static void paint_ring_in_segments(painter *p, const style *look, float x, float y, float radius,
                                   float thickness) {
  int count = ring_sides(p, look, radius);
  float step = 2 * PI_F / (float)count, half_side = radius * tanf(step / 2);
  for (int i = 0; i < count; i++) {
    direction out = direction_of(step * (float)i);
    placement side = {
        x + out.x * radius, y + out.y * radius, half_side, thickness / 2, -out.y, out.x};
    paint_solid(p, *look, OUTLINE_SQUARE, side, false);
  }
}

void paint_circle(painter *p, const style *look, float x, float y, float radius, float thickness) {
  if (!(radius > 0 && thickness > 0)) return;
  float outer = isinf(thickness) ? radius : radius + thickness / 2;
  if (thickness >= outer) {
    paint_capsule(p, look, (placement){x, y, 0, outer, 1, 0});
    return;
  }
  // A large ring that changes would need ever new stamps. And past the top of the ladder, a thin
  // one would be lost in the blur of an enlarged stamp.
  float density = painter_density(p, look), pixels = outer * density,
        texels = ladder_radius(p, pixels);
  fitted f;
  if (p->pixels)
    paint_pixel_capsule(p, look, (placement){x, y, 0, outer, 1, 0}, thickness);
  else if (p->has_strips && pixels > WHOLE_SHAPE_RADIUS &&
           thickness * density <= 2 * WHOLE_SHAPE_RADIUS)
    paint_ring_as_strip(p, *look, x, y, radius, thickness);
  else if (pixels > texels * 1.25f && thickness / outer * texels < 8)
    paint_ring_in_segments(p, look, x, y, radius, thickness);
  else if (fit(p, look, OUTLINE_ROUND, outer, thickness, &f))
    paint_fitted(p, look, &f, (placement){x, y, 0, 0, 1, 0}, true);
}

// The middle of a small square, where every texel nearby is white.
bool painter_white(painter *p, stamp *white) {
  if (!painter_shape(p, (stamp_shape){OUTLINE_SQUARE, 2, INFINITY}, white)) return false;
  uint16_t u = midway(white->box.u0, white->box.u1), v = midway(white->box.v0, white->box.v1);
  white->box = (texture_box){u, v, u, v};
  return true;
}

// Its edges are hard, so that rectangles side by side show no seam. One that is thinner than a
// pixel could miss every pixel, so it is widened and faded.
static void fill_rect(painter *p, style look, float x, float y, float width, float height) {
  stamp white;
  if (!(width > 0 && height > 0) || !painter_white(p, &white)) return;
  float density = painter_density(p, &look), least = 0.5f / density;
  placement at = {
      x + width / 2, y + height / 2, fmaxf(width / 2, least), fmaxf(height / 2, least), 1, 0};
  if (p->pixels) {
    float edges[] = {at.x - at.half_width, at.y - at.half_height, at.x + at.half_width,
                     at.y + at.half_height};
    for (int i = 0; i < 4; i++) edges[i] = painter_snap(p, edges[i] * density) / density;
    at = placement_between(edges[0], edges[1], edges[2], edges[3]);
  } else {
    look.alpha = fminf(look.alpha, 1) * (width / 2 / at.half_width) * (height / 2 / at.half_height);
  }
  paint_quad(p, &look, white.texture, white.box, at);
}

void paint_rect(painter *p, const style *look, float x, float y, float width, float height,
                float thickness) {
  if (!(thickness > 0)) return;
  if (width < 0) x += width;
  if (height < 0) y += height;
  width = fabsf(width);
  height = fabsf(height);
  if (2 * thickness >= fminf(width, height)) {
    fill_rect(p, *look, x, y, width, height);
    return;
  }
  float between = height - 2 * thickness;
  fill_rect(p, *look, x, y, width, thickness);
  fill_rect(p, *look, x, y + height - thickness, width, thickness);
  fill_rect(p, *look, x, y + thickness, thickness, between);
  fill_rect(p, *look, x + width - thickness, y + thickness, thickness, between);
}

bool painter_disc(painter *p, const style *look, float radius, stamp *disc, float *reach) {
  fitted f;
  if (radius * painter_density(p, look) < LEAST_RADIUS) return false;
  if (!fit(p, look, OUTLINE_ROUND, radius, INFINITY, &f) || !is_whole(&f.stamp)) return false;
  *disc = f.stamp;
  *reach = f.reach;
  return true;
}
