#include "sim/map/level.h"

#include <math.h>

static const rect NOWHERE = {INFINITY, INFINITY, -INFINITY, -INFINITY};
static const placing IN_PLACE = {{0, 0}, {1, 0}, {0, 1}};

// Whatever its size, a tile stands on the bottom left corner of its place.
placing layer_placing(const level *map, const layer *l, int32_t column, int32_t row,
                      uint32_t cell) {
  const tileset *set = &map->tilesets[layer_tile(map, l, cell)->tileset - 1];
  bool turned = cell & TILE_DIAGONAL;
  float width = turned ? set->height : set->width, height = turned ? set->width : set->height;
  rect place = layer_cell_box(l, column, row);
  map_point right = {cell & TILE_FLIP_X ? -1 : 1, 0}, down = {0, cell & TILE_FLIP_Y ? -1 : 1};
  map_point origin = {place.left + set->x + (cell & TILE_FLIP_X ? width : 0),
                      place.bottom + set->y - (cell & TILE_FLIP_Y ? 0 : height)};
  return turned ? (placing){origin, down, right} : (placing){origin, right, down};
}

static rect outline_box(const level *map, const outline *o, const placing *by) {
  rect around = NOWHERE;
  for (uint32_t i = o->first; i < o->first + o->count; i++) {
    map_point p = placed(by, map->points[i]);
    around = rect_union(around, (rect){p.x, p.y, p.x, p.y});
  }
  return rect_grown(around, o->radius);
}

static void count_in_cell(level *map, int32_t column, int32_t row, uint32_t change) {
  uint32_t *cell = level_cell(map, column, row);
  bool was_empty = *cell < ONE_FULL;
  *cell += change;
  if (was_empty == (*cell < ONE_FULL)) return;
  for (int bit = 0; bit < 9; bit++) {
    int32_t x = column + 1 - bit % 3, y = row + 1 - bit / 3;
    if (x >= -1 && x <= map->columns && y >= -1 && y <= map->rows)
      *level_cell(map, x, y) ^= 1U << bit;
  }
}

static float reach_beyond(rect place, rect b) {
  return fmaxf(fmaxf(place.left - b.left, b.right - place.right),
               fmaxf(place.top - b.top, b.bottom - place.bottom));
}

// Adds a solid tile to the grid, or with a sign of -1 takes it away. Returns the area it blocks.
static rect count_wall(level *map, layer *l, int32_t column, int32_t row, int sign) {
  uint32_t cell = l->cells[(size_t)row * (size_t)l->columns + (size_t)column];
  const tile *t = layer_tile(map, l, cell);
  rect place = layer_cell_box(l, column, row), area = t->outline_count ? NOWHERE : place;
  if (l->aligned && !t->outline_count) {
    count_in_cell(map, column, row, (uint32_t)sign * ONE_FULL);
    return area;
  }
  placing by = layer_placing(map, l, column, row, cell);
  for (uint32_t i = 0; i < t->outline_count; i++)
    area = rect_union(area, outline_box(map, &map->outlines[t->first_outline + i], &by));
  l->shape_reach = fmaxf(l->shape_reach, reach_beyond(place, area));
  map->has_shapes = true;
  map->tile_bounds = rect_union(map->tile_bounds, area);
  int32_t left = cell_at(area.left, map->tile_width, -1, map->columns);
  int32_t right = cell_at(area.right, map->tile_width, -1, map->columns);
  int32_t bottom = cell_at(area.bottom, map->tile_height, -1, map->rows);
  for (int32_t y = cell_at(area.top, map->tile_height, -1, map->rows); y <= bottom; y++)
    for (int32_t x = left; x <= right; x++) count_in_cell(map, x, y, (uint32_t)sign * ONE_SHAPE);
  return area;
}

static void note_picture_reach(const level *map, layer *l, uint32_t cell) {
  const tileset *set = &map->tilesets[layer_tile(map, l, cell)->tileset - 1];
  float larger = set->width > set->height ? set->width : set->height;
  float smaller = l->tile_width < l->tile_height ? l->tile_width : l->tile_height;
  float reach = fabsf(set->x) + fabsf(set->y) + (larger > smaller ? larger - smaller : 0);
  if (reach > l->picture_reach) l->picture_reach = reach;
}

// Replays store the state hash, so this is part of their format.
static uint64_t hash_cell(size_t layer_index, size_t index, uint32_t cell) {
  uint64_t z = ((uint64_t)layer_index << 32 | index) * 0x9E3779B97F4A7C15U ^ (cell & ~TILE_EDITED);
  z = (z ^ z >> 32) * 0xBF58476D1CE4E5B9U;
  return z ^ z >> 29;
}

// The same as count_wall, for all that the level keeps of a cell.
static rect count_tile(level *map, layer *l, int32_t column, int32_t row, int sign) {
  size_t index = (size_t)row * (size_t)l->columns + (size_t)column;
  uint32_t cell = l->cells[index];
  if (!(cell & TILE_NUMBER)) return NOWHERE;
  map->hash += (uint64_t)sign * hash_cell((size_t)(l - map->layers), index, cell);
  note_picture_reach(map, l, cell);
  return l->solid ? count_wall(map, l, column, row, sign) : NOWHERE;
}

rect level_set(level *map, layer *l, int32_t column, int32_t row, uint32_t cell) {
  rect before = count_tile(map, l, column, row, -1);
  l->cells[(size_t)row * (size_t)l->columns + (size_t)column] = cell | TILE_EDITED;
  return rect_union(before, count_tile(map, l, column, row, 1));
}

bool level_finish(level *map, arena *memory) {
  size_t cells = (size_t)(map->columns + 2) * (size_t)(map->rows + 2);
  map->grid = arena_alloc_zeroed(memory, cells * sizeof *map->grid);
  map->free_boxes = arena_alloc(memory, (map->free_count + 1) * sizeof(rect));
  if (!map->grid || !map->free_boxes) return false;
  map->has_shapes = map->free_count;
  map->tile_bounds =
      (rect){0, 0, (float)map->columns * map->tile_width, (float)map->rows * map->tile_height};
  for (layer *l = map->layers; l < map->layers + map->layer_count; l++) {
    l->aligned = l->x == 0 && l->y == 0 && l->tile_width == map->tile_width &&
                 l->tile_height == map->tile_height && l->columns <= map->columns &&
                 l->rows <= map->rows;
    for (int32_t row = 0; l->cells && row < l->rows; row++)
      for (int32_t column = 0; column < l->columns; column++) count_tile(map, l, column, row, 1);
  }
  for (uint32_t i = 0; i < map->free_count; i++)
    map->free_boxes[i] = outline_box(map, &map->outlines[i], &IN_PLACE);
  return box_grid_fill(&map->free_grid, memory, map->free_boxes, map->free_count);
}

void level_free(level *map, arena *memory) {
  if (!map) return;
  for (uint32_t i = 0; i < map->layer_count; i++) {
    arena_free(memory, map->layers[i].cells);
    arena_free(memory, map->layers[i].pictures);
  }
  void *const blocks[] = {
      map->layers, map->tilesets, map->tiles,      map->frames,         map->outlines,
      map->points, map->grid,     map->free_boxes, map->free_grid.near, map};
  for (size_t i = 0; i < COUNT_OF(blocks); i++) arena_free(memory, blocks[i]);
}
