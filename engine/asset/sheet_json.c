// Aseprite's JSON, which is TexturePacker's with durations and tags added.
#include "asset/sheet_reader.h"

#include "asset/formats.h"

#include <math.h>
#include <stdlib.h>
#include <yyjson.h>

typedef struct json_reader {
  sheet_reader *base;
  const char *text, *counted; // lines have been counted up to there
} json_reader;

static void move_to(json_reader *r, const char *place) {
  if (place < r->counted) r->counted = r->text, r->base->line = 1;
  for (; r->counted < place; r->counted++) r->base->line += *r->counted == '\n';
}

// The text is parsed in place, so an object's first key tells its line.
static void move_to_object(json_reader *r, yyjson_val *object) {
  yyjson_obj_iter keys = yyjson_obj_iter_with(object);
  const char *key = yyjson_get_str(yyjson_obj_iter_next(&keys));
  if (key) move_to(r, key);
}

static int number(json_reader *r, yyjson_val *object, const char *key) {
  yyjson_val *value = yyjson_obj_get(object, key);
  double found = yyjson_get_num(value);
  if (yyjson_is_num(value) && fabs(found) <= LARGEST_NUMBER) return (int)lround(found);
  sheet_refuse(r->base, "\"%s\" is %s", key, value ? "not a number of a usable size" : "missing");
  return 0;
}

static const char *string(yyjson_val *object, const char *key) {
  const char *found = yyjson_get_str(yyjson_obj_get(object, key));
  return found ? found : "";
}

static bool read_frame(json_reader *r, const char *name, yyjson_val *frame) {
  move_to_object(r, frame);
  yyjson_val *place = yyjson_obj_get(frame, "frame"), *full = yyjson_obj_get(frame, "sourceSize");
  yyjson_val *part = yyjson_obj_get(frame, "spriteSourceSize");
  if (!yyjson_is_obj(place)) return sheet_refuse(r->base, "'%s' has no \"frame\"", name);
  sheet_cell cell = {.rotated = yyjson_is_true(yyjson_obj_get(frame, "rotated"))};
  cell.x = number(r, place, "x");
  cell.y = number(r, place, "y");
  cell.width = number(r, place, "w");
  cell.height = number(r, place, "h");
  if (full && part) {
    cell.left = number(r, part, "x");
    cell.top = number(r, part, "y");
    cell.full_width = number(r, full, "w");
    cell.full_height = number(r, full, "h");
  }
  if (yyjson_obj_get(frame, "duration")) cell.milliseconds = number(r, frame, "duration");
  return sheet_add_cell(r->base, name, cell);
}

static bool read_tag(json_reader *r, yyjson_val *entry) {
  move_to_object(r, entry);
  const char *name = string(entry, "name"), *direction = string(entry, "direction");
  sheet_tag tag = {
      .reverse = !strcmp(direction, "reverse") || !strcmp(direction, "pingpong_reverse"),
      .ping_pong = !strcmp(direction, "pingpong") || !strcmp(direction, "pingpong_reverse")};
  if (*direction && !tag.reverse && !tag.ping_pong && strcmp(direction, "forward") != 0)
    return sheet_refuse(r->base, "the tag '%s' has the unknown direction '%s'", name, direction);
  tag.from = number(r, entry, "from");
  tag.to = number(r, entry, "to");
  // Aseprite writes this number as a string.
  if (yyjson_is_num(yyjson_obj_get(entry, "repeat")))
    tag.repeats = number(r, entry, "repeat");
  else
    tag.repeats =
        (int)fmin(fabs((double)strtol(string(entry, "repeat"), NULL, 10)), LARGEST_NUMBER);
  return sheet_add_tag(r->base, name, tag);
}

static bool read_document(json_reader *r, yyjson_val *root) {
  yyjson_val *meta = yyjson_obj_get(root, "meta"), *pages = yyjson_obj_get(root, "textures");
  if (yyjson_arr_size(pages) > 1)
    return sheet_refuse(r->base, "this atlas has several images; export a file for each");
  if (pages) meta = root = yyjson_arr_get_first(pages); // as Phaser has it
  yyjson_val *frames = yyjson_obj_get(root, "frames"), *tags = yyjson_obj_get(meta, "frameTags");
  if (!yyjson_is_ctn(frames))
    return sheet_refuse(r->base, "there are no \"frames\" here, as a sprite sheet would have");
  yyjson_obj_iter named = yyjson_obj_iter_with(frames);
  for (yyjson_val *key; (key = yyjson_obj_iter_next(&named));)
    if (!read_frame(r, yyjson_get_str(key), yyjson_obj_iter_get_val(key))) return false;
  yyjson_arr_iter listed = yyjson_arr_iter_with(frames);
  for (yyjson_val *frame; (frame = yyjson_arr_iter_next(&listed));)
    if (!read_frame(r, string(frame, "filename"), frame)) return false;
  listed = yyjson_arr_iter_with(tags);
  for (yyjson_val *tag; (tag = yyjson_arr_iter_next(&listed));)
    if (!read_tag(r, tag)) return false;
  return sheet_set_image(r->base, string(meta, "image"));
}

static bool parse(sheet_reader *base, char *text, size_t length) {
  json_reader r = {base, text, text};
  yyjson_read_err fault;
  yyjson_doc *document = yyjson_read_opts(text, length, YYJSON_READ_INSITU, NULL, &fault);
  if (!document && fault.code == YYJSON_READ_ERROR_MEMORY_ALLOCATION) return sheet_no_memory(base);
  if (!document) {
    move_to(&r, text + (fault.pos < length ? fault.pos : length));
    return sheet_refuse(base, "this is not valid JSON: %s", fault.msg);
  }
  bool read = read_document(&r, yyjson_doc_get_root(document));
  yyjson_doc_free(document);
  return read;
}

bool sheet_read_json(sheet_reader *r) {
  char *text = heap_alloc(r->system, script_text_room(r->file->size) + YYJSON_PADDING_SIZE);
  if (!text) return sheet_no_memory(r);
  size_t length;
  if (text_decode(r->file, text, &length, r->failure))
    parse(r, text, length);
  else
    r->status = ASSET_INVALID;
  free(text);
  return r->status == ASSET_OK;
}
