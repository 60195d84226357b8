#include "asset/sheet_reader.h"

#include "asset/formats.h"

#include <stdio.h>
#include <stdlib.h>

bool is_sheet_name(const char *name) {
  return has_extension(name, ".json") || has_extension(name, ".xml");
}

// An image's own name may hold a #.
const char *sheet_split_name(const char *name, char file[MAX_NAME_BYTES + 2]) {
  for (const char *mark = name; (mark = strchr(mark, '#')); mark++) {
    (void)snprintf(file, MAX_NAME_BYTES + 2, "%.*s", (int)(mark - name), name);
    if (is_sheet_name(file)) return mark + 1;
  }
  return NULL;
}

bool sheet_refuse(sheet_reader *r, const char *format, ...) {
  if (r->status != ASSET_OK) return false;
  error cause;
  va_list arguments;
  va_start(arguments, format);
  error_set_list(&cause, format, arguments);
  va_end(arguments);
  r->status = ASSET_INVALID;
  return error_set(r->failure, "%s:%u: %s", r->file->name, r->line, cause.text);
}

bool sheet_no_memory(sheet_reader *r) {
  r->status = asset_no_memory(r->failure);
  return false;
}

static bool append(sheet_reader *r, buffer *to, size_t used, const void *bytes, size_t size) {
  if (r->status != ASSET_OK) return false;
  if (!buffer_reserve(r->system, to, used + size)) return sheet_no_memory(r);
  memcpy((char *)to->data + used, bytes, size);
  return true;
}

static bool add_name(sheet_reader *r, const char *name, uint32_t *at) {
  sheet *s = r->result;
  *at = (uint32_t)s->names_size;
  if (!append(r, &s->names, s->names_size, name, strlen(name) + 1)) return false;
  s->names_size += strlen(name) + 1;
  return true;
}

bool sheet_set_image(sheet_reader *r, const char *name) {
  return add_name(r, name, &r->result->image);
}

static bool is_length(int value) { return value >= 0 && value <= MAX_IMAGE_SIDE; }

bool sheet_add_cell(sheet_reader *r, const char *name, sheet_cell cell) {
  sheet *s = r->result;
  if (!cell.full_width) cell.full_width = cell.width;
  if (!cell.full_height) cell.full_height = cell.height;
  const int lengths[] = {cell.x,          cell.y,           cell.width,     cell.height,
                         cell.full_width, cell.full_height, abs(cell.left), abs(cell.top)};
  for (size_t i = 0; i < COUNT_OF(lengths); i++)
    if (!is_length(lengths[i]))
      return sheet_refuse(r, "the places and sizes of '%s' must be from 0 to %d", name,
                          MAX_IMAGE_SIDE);
  if (!cell.full_width || !cell.full_height) return sheet_refuse(r, "'%s' has no size", name);
  if (cell.milliseconds < 0 || cell.milliseconds > MAX_CELL_MILLISECONDS)
    return sheet_refuse(r, "the duration of '%s' must be from 0 to %d", name,
                        MAX_CELL_MILLISECONDS);
  if (s->cell_count == MAX_CELLS) return sheet_refuse(r, "a sheet has at most %d cells", MAX_CELLS);
  cell.line = r->line;
  return add_name(r, name, &cell.name) &&
         append(r, &s->cells, s->cell_count++ * sizeof cell, &cell, sizeof cell);
}

bool sheet_add_tag(sheet_reader *r, const char *name, sheet_tag tag) {
  sheet *s = r->result;
  if (tag.from < 0 || tag.from > tag.to || tag.to >= (int)s->cell_count)
    return sheet_refuse(r, "the tag '%s' runs from frame %d to %d, but the frames are 0 to %d",
                        name, tag.from, tag.to, (int)s->cell_count - 1);
  if (tag.repeats < 0 || (int64_t)tag.repeats * (tag.to - tag.from + 1) > MAX_CELLS)
    return sheet_refuse(r, "with its repeats, the tag '%s' must have 1 to %d frames", name,
                        MAX_CELLS);
  if (s->tag_count == MAX_TAGS) return sheet_refuse(r, "a sheet has at most %d tags", MAX_TAGS);
  return add_name(r, name, &tag.name) &&
         append(r, &s->tags, s->tag_count++ * sizeof tag, &tag, sizeof tag);
}

asset_status sheet_parse(heap *system, const qv_file *file, sheet *parsed, error *failure) {
  *parsed = (sheet){0};
  sheet_reader r = {system, file, parsed, 1, ASSET_OK, failure};
  const char *format = format_name(file);
  if (format)
    sheet_refuse(&r, "this is %s, not a sprite sheet's description", format);
  else if (file->size > (size_t)MAX_SHEET_MIB << 20)
    sheet_refuse(&r, "a sheet's description can be %d MiB at most", MAX_SHEET_MIB);
  else if (sheet_set_image(&r, "") &&
           (has_extension(file->name, ".xml") ? sheet_read_xml : sheet_read_json)(&r) &&
           !parsed->cell_count)
    sheet_refuse(&r, "this sheet has no frames");
  return r.status;
}

void sheet_free(sheet *s) {
  buffer_free(&s->cells);
  buffer_free(&s->tags);
  buffer_free(&s->names);
}

uint32_t sheet_find_cell(const sheet *s, const char *name) {
  uint32_t found = s->cell_count;
  size_t length = strlen(name);
  for (uint32_t i = 0; i < s->cell_count; i++) {
    const char *own = sheet_name(s, sheet_cell_at(s, i)->name);
    if (strncmp(own, name, length) != 0) continue;
    if (!own[length]) return i;
    if (found == s->cell_count && own + length == strrchr(own, '.')) found = i;
  }
  return found;
}
