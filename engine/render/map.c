#include "render/map.h"

#include "base/ticks.h"
#include "base/wide_angle.h"
#include "sim/map/level.h"
#include "sim/map/walls.h"

enum { MOST_REPEATS = 1024 }; // each way

// The painting of one layer.
typedef struct layer_painter {
  painter *painter;
  const level *map;
  const layer *layer;
  int64_t milliseconds;
  style look;
  float x, y;         // how far parallax has moved the layer
  rect view;          // before that move
  const tileset *set; // the last one used, and its cells
  cut cells;
} layer_painter;

static const tile *tile_now(const layer_painter *lp, uint32_t cell) {
  const tile *t = layer_tile(lp->map, lp->layer, cell);
  if (!t->frame_count) return t;
  const tile_frame *frame = lp->map->frames + t->first_frame;
  for (int64_t at = lp->milliseconds % frame[t->frame_count - 1].end; at >= frame->end;) frame++;
  return &lp->map->tiles[frame->tile];
}

static uint16_t between(uint16_t from, uint16_t to, float part) {
  return (uint16_t)((float)from + (float)(to - from) * part + 0.5f);
}

// A reduced copy is chosen by `scale`, which is against the tileset's own size.
static bool find_picture(layer_painter *lp, const tile *t, float scale, stamp *found) {
  painter *p = lp->painter;
  const tileset *set = &lp->map->tilesets[t->tileset - 1];
  if (!set->sprite) return painter_white(p, found);
  if (set != lp->set || scale != 1) {
    cut_request wanted = {set->sprite, .slicing = set->slicing};
    if (!painter_cut(p, wanted, &lp->cells)) return false;
    float drawn =
        scale * set->width / (2 * lp->cells.half_widths[0] * (set->crop.right - set->crop.left));
    wanted.level = painter_level(p, &lp->look, drawn, drawn);
    if (!painter_cut(p, wanted, &lp->cells)) return false;
    lp->set = scale == 1 ? set : NULL;
  }
  uint32_t index = (uint32_t)(t - lp->map->tiles) - set->first;
  texture_box all = cell_box(&lp->cells, cell_or_first(&lp->cells, index));
  *found = (stamp){lp->cells.texture, .box = {between(all.u0, all.u1, set->crop.left),
                                              between(all.v0, all.v1, set->crop.top),
                                              between(all.u0, all.u1, set->crop.right),
                                              between(all.v0, all.v1, set->crop.bottom)}};
  return true;
}

static uint32_t tinted(uint32_t color, uint32_t tint) {
  return tint == 0xFFFFFF ? color : colors_multiplied(color, tint);
}

// `at` is as large as the tile is before its flips. Swapping x and y is a quarter turn and a flip.
static void paint_tile(layer_painter *lp, const tile *t, uint32_t flips, placement at,
                       float alpha) {
  const tileset *set = &lp->map->tilesets[t->tileset - 1];
  stamp shown;
  if (!find_picture(lp, t, 2 * at.half_width / set->width, &shown)) return;
  bool turned = flips & TILE_DIAGONAL;
  bool flip_u = flips & (turned ? TILE_FLIP_Y : TILE_FLIP_X);
  bool flip_v = turned ? !(flips & TILE_FLIP_X) : flips & TILE_FLIP_Y;
  texture_box b = shown.box;
  b = (texture_box){flip_u ? b.u1 : b.u0, flip_v ? b.v1 : b.v0, flip_u ? b.u0 : b.u1,
                    flip_v ? b.v0 : b.v1};
  float across = turned ? at.half_height : at.half_width;
  float down = turned ? at.half_width : at.half_height;
  at.x = painter_snap(lp->painter, at.x + lp->x - across) + across;
  at.y = painter_snap(lp->painter, at.y + lp->y - down) + down;
  if (turned) at = (placement){at.x, at.y, at.half_width, at.half_height, -at.along_y, at.along_x};
  style look = lp->look;
  look.color = tinted(set->color, look.color);
  look.alpha *= alpha;
  paint_quad(lp->painter, &look, shown.texture, b, at);
}

static void paint_cell(layer_painter *lp, int32_t column, int32_t row, uint32_t cell) {
  const tile *t = tile_now(lp, cell);
  const tileset *set = &lp->map->tilesets[t->tileset - 1];
  rect place = layer_cell_box(lp->layer, column, row);
  float half_width = set->width / 2, half_height = set->height / 2;
  bool turned = cell & TILE_DIAGONAL;
  paint_tile(lp, t, cell,
             (placement){place.left + set->x + (turned ? half_height : half_width),
                         place.bottom + set->y - (turned ? half_width : half_height), half_width,
                         half_height, 1, 0},
             1);
}

static void paint_cells(layer_painter *lp) {
  const layer *l = lp->layer;
  rect seen = rect_grown(lp->view, l->picture_reach);
  int32_t left = cell_at(seen.left - l->x, l->tile_width, 0, l->columns);
  int32_t right = cell_at(seen.right - l->x, l->tile_width, -1, l->columns - 1);
  int32_t top = cell_at(seen.top - l->y, l->tile_height, 0, l->rows);
  int32_t bottom = cell_at(seen.bottom - l->y, l->tile_height, -1, l->rows - 1);
  for (int32_t j = 0; j <= bottom - top && lp->painter->status == ASSET_OK; j++)
    for (int32_t i = 0; i <= right - left; i++) {
      int32_t column = l->leftward ? right - i : left + i, row = l->upward ? bottom - j : top + j;
      uint32_t cell = l->cells[(size_t)row * (size_t)l->columns + (size_t)column];
      if (cell & TILE_NUMBER && (l->shows_cells || cell & TILE_EDITED))
        paint_cell(lp, column, row, cell);
    }
}

// The copies, counted from the picture itself, that come between `low` and `high`.
typedef struct copies {
  float first;
  int count;
} copies;

static copies copies_in_view(float centre, float reach, float low, float high, bool repeats) {
  if (!repeats) return (copies){0, centre + reach >= low && centre - reach <= high};
  float first = ceilf((low - centre - reach) / (2 * reach));
  float count = floorf((high - centre + reach) / (2 * reach)) - first + 1;
  return (copies){first, count > 0 ? (int)fminf(count, MOST_REPEATS) : 0};
}

static void paint_picture(layer_painter *lp, const picture *shown) {
  const layer *l = lp->layer;
  float across = shown->half_width, down = shown->half_height;
  if (shown->angle != 0 || shown->tile & TILE_DIAGONAL) across = down = across + down;
  copies xs = copies_in_view(shown->x, across, lp->view.left, lp->view.right, l->repeats_x);
  copies ys = copies_in_view(shown->y, down, lp->view.top, lp->view.bottom, l->repeats_y);
  if (!xs.count || !ys.count || (shown->cell != NO_CELL && l->cells[shown->cell] & TILE_EDITED))
    return;
  direction along = shown->angle == 0 ? (direction){1, 0} : direction_of(shown->angle);
  for (int j = 0; j < ys.count; j++)
    for (int i = 0; i < xs.count; i++)
      paint_tile(lp, tile_now(lp, shown->tile), shown->tile,
                 (placement){shown->x + (xs.first + (float)i) * 2 * across,
                             shown->y + (ys.first + (float)j) * 2 * down, shown->half_width,
                             shown->half_height, along.x, along.y},
                 shown->alpha);
}

static rect area_in_view(const painter *p, const world *w) {
  view through = p->views[SPACE_WORLD];
  return (rect){-through.offset_x / through.scale, -through.offset_y / through.scale,
                ((float)w->width - through.offset_x) / through.scale,
                ((float)w->height - through.offset_y) / through.scale};
}

void paint_map(painter *p, const world *w) {
  const level *map = w->level;
  rect seen = area_in_view(p, w);
  for (const layer *l = map->layers; l < map->layers + map->layer_count; l++) {
    if (!l->visible || l->alpha == 0) continue;
    layer_painter lp = {p, map, l, w->tick * 1000 / TICK_RATE,
                        .look = {l->color, l->alpha, l->z, .space = SPACE_WORLD}};
    lp.x = (1 - l->parallax_x) * ((seen.left + seen.right) / 2 - map->parallax_x);
    lp.y = (1 - l->parallax_y) * ((seen.top + seen.bottom) / 2 - map->parallax_y);
    lp.view = (rect){seen.left - lp.x, seen.top - lp.y, seen.right - lp.x, seen.bottom - lp.y};
    for (uint32_t i = 0; i < l->picture_count; i++) paint_picture(&lp, &l->pictures[i]);
    if (l->cells) paint_cells(&lp);
  }
}

typedef struct outliner {
  painter *painter;
  float thickness;
} outliner;

static void outline_edge(void *user, vec from, vec to, double radius) {
  const outliner *o = user;
  style look = {0xFFA030, 1, .space = SPACE_WORLD};
  vec along = minus(to, from);
  double length = sqrt(dot(along, along));
  for (int side = radius > 0 ? -1 : 1; side <= 1; side += 2) {
    vec end = side < 0 ? from : to;
    if (radius > 0)
      paint_circle(o->painter, &look, (float)end.x, (float)end.y, (float)radius, o->thickness);
    if (length == 0) return;
    vec off = times((vec){-along.y, along.x}, side * radius / length);
    paint_line(o->painter, &look, (float)(from.x + off.x), (float)(from.y + off.y),
               (float)(to.x + off.x), (float)(to.y + off.y), o->thickness);
  }
}

void paint_wall_outlines(painter *p, const world *w, float thickness) {
  walls_visit_edges(w, area_in_view(p, w), outline_edge, &(outliner){p, thickness});
}
