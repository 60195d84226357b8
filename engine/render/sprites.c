// Painting from a game's images: sprites, nine-slices and meshes.
#include "render/painter.h"

#include "render/sprite_lanes.h"

bool painter_cut(painter *p, cut_request wanted, cut *found) {
  if (p->status != ASSET_OK) return false;
  recent_cut *recent =
      &p->recent_cuts[(wanted.sprite * 5 + wanted.level * 2U + wanted.silhouette) % RECENT_CUTS];
  if (memcmp(&recent->request, &wanted, sizeof wanted) != 0) {
    if (!painter_check(p, cuts_get(assets_cuts(p->assets), wanted, &recent->cut, &p->failure)))
      return false;
    recent->request = wanted;
  }
  *found = recent->cut;
  return true;
}

uint16_t painter_level(const painter *p, const style *look, float across, float down) {
  float density = painter_density(p, look);
  return p->pixels ? 0 : (uint16_t)levels_for(splat(across * density), splat(down * density))[0];
}

texture_box cell_box(const cut *cells, uint32_t index) {
  uint32_t first = cells->top_lefts[index], last = cells->bottom_rights[index];
  return (texture_box){(uint16_t)first, (uint16_t)(first >> 16), (uint16_t)last,
                       (uint16_t)(last >> 16)};
}

static void paint_cell(painter *p, style look, float alpha, cut_request wanted, const sprite *s,
                       placement at) {
  cut cells;
  if (!painter_cut(p, wanted, &cells)) return;
  texture_box box = cell_box(&cells, cell_or_first(&cells, s->cell));
  if (s->flip_x) box = (texture_box){box.u1, box.v0, box.u0, box.v1};
  if (s->flip_y) box = (texture_box){box.u0, box.v1, box.u1, box.v0};
  look.alpha = alpha;
  paint_quad(p, &look, cells.texture, box, at);
}

// A white silhouette lies over the sprite, which is made just so much more opaque that the two
// together cover what it would alone.
static void paint_flashing(painter *p, style look, float alpha, cut_request wanted, const sprite *s,
                           placement at) {
  float white = alpha * fminf(s->flash, 1), rest = alpha - white;
  if (rest > 0)
    paint_cell(p, look, look.blend == QV_BLEND_ADD ? rest : rest / (1 - white), wanted, s, at);
  look.color = 0xFFFFFF;
  wanted.silhouette = true;
  paint_cell(p, look, white, wanted, s, at);
}

void paint_sprite(painter *p, const style *look, const sprite *s) {
  cut_request wanted = {s->image, .slicing = s->slicing};
  cut cells;
  if (!painter_cut(p, wanted, &cells)) return;
  uint32_t cell = cell_or_first(&cells, s->cell);
  float own_width = cells.half_widths[cell], own_height = cells.half_heights[cell];
  poses at = {splat(s->x),
              splat(s->y),
              {splat(1), splat(0)},
              splat(own_width),
              splat(own_height),
              flipped_pivots(splat(s->pivot_x), (ints){0} - (int)s->flip_x),
              flipped_pivots(splat(s->pivot_y), (ints){0} - (int)s->flip_y),
              clamp(splat(look->alpha), splat(0), splat(1))};
  if (s->rotation != 0) at.along = directions_of(splat(s->rotation));
  if (s->stretch)
    body_halves(splat(s->width), splat(s->height), splat(s->length), splat(s->radius), &at);
  at.half_width *= s->scale_x;
  at.half_height *= s->scale_y;
  wanted.level =
      painter_level(p, look, at.half_width[0] / own_width, at.half_height[0] / own_height);
  if (!p->pixels) widen_tiny_poses(&at, (ints){0} - (wanted.level > 0), painter_density(p, look));
  centre_poses(&at, p->pixels);
  placement place = {at.x[0],           at.y[0],       at.half_width[0],
                     at.half_height[0], at.along.x[0], at.along.y[0]};
  (s->flash > 0 ? paint_flashing : paint_cell)(p, *look, at.alpha[0], wanted, s, place);
}

// One axis of a nine-slice: its four lines, where they are drawn and in the texture.
typedef struct slice_lines {
  float at[4];
  uint16_t texture[4];
} slice_lines;

// Borders that do not fit are squeezed.
static slice_lines slice(const painter *p, float start, float length, const float borders[2],
                         float scale, float side, uint16_t first, uint16_t last) {
  if (length < 0) start += length;
  length = fabsf(length);
  scale = fminf(fabsf(scale), length / (borders[0] + borders[1] + 1e-6f));
  float texel = (float)(last - first) / side;
  slice_lines lines = {
      {start, start + borders[0] * scale, start + length - borders[1] * scale, start + length},
      {first, (uint16_t)lrintf((float)first + borders[0] * texel),
       (uint16_t)lrintf((float)last - borders[1] * texel), last}};
  for (int i = 0; i < 4; i++) lines.at[i] = painter_snap(p, lines.at[i]);
  return lines;
}

void paint_panel(painter *p, const style *look, const sprite *s, const float borders[4]) {
  cut cells;
  uint16_t level = painter_level(p, look, s->scale_x, s->scale_y);
  if (!painter_cut(p, (cut_request){s->image, .slicing = s->slicing, level}, &cells)) return;
  uint32_t cell = cell_or_first(&cells, s->cell);
  float width = 2 * cells.half_widths[cell], height = 2 * cells.half_heights[cell];
  float sides[] = {borders[0], borders[2]}, ends[] = {borders[1], borders[3]};
  if (isnan(borders[0])) sides[0] = sides[1] = ends[0] = ends[1] = floorf(fminf(width, height) / 3);
  if (sides[0] + sides[1] > width || ends[0] + ends[1] > height) {
    p->status =
        ASSET_FAIL(ASSET_INVALID, &p->failure, "the borders do not fit in '%s', which is %g x %g",
                   sprites_name(assets_sprites(p->assets), s->image), width, height);
    return;
  }
  texture_box box = cell_box(&cells, cell);
  slice_lines x = slice(p, s->x, s->width, sides, s->scale_x, width, box.u0, box.u1);
  slice_lines y = slice(p, s->y, s->height, ends, s->scale_y, height, box.v0, box.v1);
  for (int j = 0; j < 3; j++)
    for (int i = 0; i < 3; i++)
      paint_quad(p, look, cells.texture,
                 (texture_box){x.texture[i], y.texture[j], x.texture[i + 1], y.texture[j + 1]},
                 placement_between(x.at[i], y.at[j], x.at[i + 1], y.at[j + 1]));
}

// How large the mesh draws one of its image's pixels, on average.
static float mesh_scale(const mesh_corner *c, uint32_t count, float image_area) {
  float drawn = 0, sampled = 0;
  for (const mesh_corner *end = c + count; c < end; c += 3) {
    drawn += fabsf((c[1].x - c->x) * (c[2].y - c->y) - (c[2].x - c->x) * (c[1].y - c->y));
    sampled += fabsf((c[1].u - c->u) * (c[2].v - c->v) - (c[2].u - c->u) * (c[1].v - c->v));
  }
  return sampled > 0 ? sqrtf(drawn / (sampled * image_area)) : INFINITY;
}

static bool mesh_texture(painter *p, const style *look, const sprite *s, const mesh_corner *corners,
                         uint32_t count, stamp *found) {
  cut_request wanted = {s->image, .slicing = s->slicing};
  cut cells;
  if (!s->image) return painter_white(p, found);
  if (!painter_cut(p, wanted, &cells)) return false;
  uint32_t cell = cell_or_first(&cells, s->cell);
  float scale = mesh_scale(corners, count, 4 * cells.half_widths[cell] * cells.half_heights[cell]);
  wanted.level = painter_level(p, look, scale, scale);
  if (!painter_cut(p, wanted, &cells)) return false;
  *found = (stamp){cells.texture, .box = cell_box(&cells, cell)};
  return true;
}

// In the strip, a triangle's first and last corners come twice.
void paint_mesh(painter *p, const style *look, const sprite *s, const mesh_corner *corners,
                uint32_t count) {
  stamp picture;
  if (!p->has_strips || !count || !mesh_texture(p, look, s, corners, count, &picture)) return;
  qv_vertex *next = painter_strip_room(p, count / 3 * 5);
  if (!next) return;
  texture_box box = picture.box;
  for (uint32_t i = 0; i < count; i++) {
    const mesh_corner *c = &corners[i];
    qv_vertex made = {c->x, c->y,
                      .u = (uint16_t)lrintf((float)box.u0 + c->u * (float)(box.u1 - box.u0)),
                      (uint16_t)lrintf((float)box.v0 + c->v * (float)(box.v1 - box.v0))};
    write_color(made.color, colors_multiplied(look->color, c->color), look->alpha * c->alpha);
    *next++ = made;
    if (i % 3 != 1) *next++ = made;
  }
  painter_keep_strip(p, look, picture.texture, count / 3 * 5);
}
