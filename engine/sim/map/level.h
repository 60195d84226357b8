// The level in use: layers of tiles and pictures, and the shapes that block. It lies in the arena.
#pragma once

#include "base/slicing.h"
#include "sim/map/box_grid.h"

enum {
  MAX_LAYER_SIDE = 16384,
  MAX_TILES = 1 << 20,
};

// A layer's cell is a tile's number with these bits. The first three are Tiled's.
#define TILE_FLIP_X 0x80000000U
#define TILE_FLIP_Y 0x40000000U
#define TILE_DIAGONAL 0x20000000U // x and y are swapped, before the flips
#define TILE_EDITED 0x10000000U   // by the game
#define TILE_NUMBER 0x0FFFFFFFU

// Tiles that look alike but for their cell of the sprite.
typedef struct tileset {
  uint32_t first;
  uint32_t sprite, color; // with no sprite, a tile is a plain rectangle
  slicing slicing;
  rect crop;           // of a cell, from 0 to 1
  float width, height; // as drawn
  float x, y;          // of a tile's bottom left corner, from its place's
} tileset;

typedef struct tile {
  uint32_t tileset; // counting from 1; 0 if there is no such tile
  uint32_t first_frame, frame_count;
  uint32_t first_outline, outline_count; // with none, it blocks all of its place
} tile;

typedef struct tile_frame {
  uint32_t tile, end; // in milliseconds from the animation's start
} tile_frame;

typedef struct map_point {
  float x, y;
} map_point;

// A polygon, a segment or a point, grown by `radius`. A tile's is measured from its top left
// corner.
typedef struct outline {
  uint32_t first, count; // of points
  float radius;
} outline;

#define NO_CELL UINT32_MAX

// A tile that lies anywhere, at any size.
typedef struct picture {
  uint32_t tile; // with its flips
  uint32_t cell; // whose editing removes it, or NO_CELL
  float x, y, half_width, half_height, angle, alpha;
} picture;

typedef struct layer {
  uint32_t *cells; // NULL if it has only pictures
  int32_t columns, rows;
  float tile_width, tile_height, x, y;
  uint32_t base, last_tile; // its tile n, up to last_tile, is the level's tile base + n
  bool solid;
  bool aligned;                     // with the level's grid
  float picture_reach, shape_reach; // how far its tiles stick out of their places

  picture *pictures;
  uint32_t picture_count;
  bool visible;
  bool shows_cells;          // or else only the edited ones, as pictures stand for the rest
  bool leftward, upward;     // the order of drawing
  bool repeats_x, repeats_y; // its pictures fill the view
  float z, parallax_x, parallax_y, alpha;
  uint32_t color;
} layer;

// What the level's grid knows of the solid layers in a cell: which neighbours have anything, how
// many tiles fill it, and how many shapes come into it.
enum {
  // A bit for each cell of the three by three around it, row by row.
  NEAR_TOP_ROW = 1 << 0 | 1 << 1 | 1 << 2,
  NEAR_LEFT_COLUMN = 1 << 0 | 1 << 3 | 1 << 6,
  ONE_FULL = 1 << 9,
  ONE_SHAPE = 1 << 19,
  ANY_FULL = ONE_SHAPE - ONE_FULL,
};

typedef struct level {
  int32_t columns, rows;
  float tile_width, tile_height;
  float parallax_x, parallax_y; // the point at which layers line up
  layer *layers;
  tileset *tilesets;
  tile *tiles;
  tile_frame *frames;
  outline *outlines; // the first free_count are in the world, and the rest are tiles'
  map_point *points;
  uint32_t layer_count, tile_count, free_count;

  // Worked out by level_finish.
  uint32_t *grid; // with a border of one cell, which stands for everything beyond
  rect *free_boxes;
  box_grid free_grid;
  rect tile_bounds; // around all that solid layers can block
  bool has_shapes;  // or else only whole cells of the grid block
  uint64_t hash;
} level;

// For a level whose cells all hold tiles that it has. False if the arena is full.
bool level_finish(level *map, arena *memory);
void level_free(level *map, arena *memory); // accepts NULL, and a level that is half made

static inline const tile *layer_tile(const level *map, const layer *l, uint32_t cell) {
  return &map->tiles[l->base + (cell & TILE_NUMBER)];
}

static inline bool layer_has_tile(const level *map, const layer *l, uint32_t cell) {
  uint32_t number = cell & TILE_NUMBER;
  return !number || (number <= l->last_tile && layer_tile(map, l, cell)->tileset);
}

// Returns the area whose walls may have changed.
rect level_set(level *map, layer *l, int32_t column, int32_t row, uint32_t cell);

// The number of the cell at a distance from a grid's corner, kept from `low` to `high`.
static inline int32_t cell_at(double distance, double size, int32_t low, int32_t high) {
  double at = distance / size - low;
  return !(at > 0) ? low : at >= high - low ? high : (int32_t)at + low;
}

// From -1 to `columns` and `rows`.
static inline uint32_t *level_cell(const level *map, int32_t column, int32_t row) {
  return map->grid + (size_t)(row + 1) * (size_t)(map->columns + 2) + column + 1;
}

// Takes a tile's own points into the world: a point p is at origin + p.x * across + p.y * down.
typedef struct placing {
  map_point origin, across, down;
} placing;

placing layer_placing(const level *map, const layer *l, int32_t column, int32_t row, uint32_t cell);

static inline map_point placed(const placing *by, map_point p) {
  return (map_point){by->origin.x + p.x * by->across.x + p.y * by->down.x,
                     by->origin.y + p.x * by->across.y + p.y * by->down.y};
}

static inline rect layer_cell_box(const layer *l, int32_t column, int32_t row) {
  float left = l->x + (float)column * l->tile_width, top = l->y + (float)row * l->tile_height;
  return (rect){left, top, left + l->tile_width, top + l->tile_height};
}
