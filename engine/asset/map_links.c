#include "asset/map_links.h"

#include "asset/file_name.h"
#include "asset/formats.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#include <expat.h>
#include <yyjson.h>

typedef struct search {
  const char *from;
  map_link_visitor *visit;
  const void *user;
  asset_status status;
} search;

static void try_string(search *s, const char *text) {
  char name[MAX_NAME_BYTES + 1];
  if (s->status == ASSET_OK && text && strchr(text, '.') && name_beside(s->from, text, name))
    s->status = s->visit(s->user, name);
}

static void try_attributes(void *user, const char *element, const char **attributes) {
  (void)element;
  for (; *attributes; attributes += 2) try_string(user, attributes[1]);
}

// These two return false if memory is short.

static bool search_xml(search *s, const qv_file *file) {
  XML_Parser parser = XML_ParserCreate(NULL);
  if (!parser) return false;
  XML_SetUserData(parser, s);
  XML_SetStartElementHandler(parser, try_attributes);
  XML_Parse(parser, file->data, (int)file->size, true);
  bool out_of_memory = XML_GetErrorCode(parser) == XML_ERROR_NO_MEMORY;
  XML_ParserFree(parser);
  return !out_of_memory;
}

// Other data is JSON too, so a map's file is known by a key that it must have.
static bool is_part_of_map(yyjson_val *root) {
  static const char *const keys[] = {"tilewidth", "object", "defs", "layerInstances"};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (yyjson_obj_get(root, keys[i])) return true;
  return false;
}

static bool search_json(search *s, heap *system, const qv_file *file) {
  char *text = heap_alloc(system, script_text_room(file->size));
  if (!text) return false;
  size_t length;
  yyjson_read_err fault = {0};
  yyjson_doc *document = text_decode(file, text, &length, &(error){0})
                             ? yyjson_read_opts(text, length, 0, NULL, &fault)
                             : NULL;
  yyjson_val *values = yyjson_doc_get_root(document); // all of them, in a row
  size_t count = is_part_of_map(values) ? yyjson_doc_get_val_count(document) : 0;
  for (size_t i = 0; i < count; i++) try_string(s, yyjson_get_str(values + i));
  yyjson_doc_free(document);
  free(text);
  return fault.code != YYJSON_READ_ERROR_MEMORY_ALLOCATION;
}

static bool has_any_extension(const char *name, const char *const *extensions) {
  while (*extensions && !has_extension(name, *extensions)) extensions++;
  return *extensions;
}

asset_status map_visit_links(heap *system, const qv_file *file, map_link_visitor *visit,
                             const void *user, error *failure) {
  static const char *const xml[] = {".tmx", ".tsx", ".tx", NULL};
  static const char *const json[] = {".tmj", ".tsj", ".tj", ".json", ".ldtk", ".ldtkl", NULL};
  search s = {file->name, visit, user, ASSET_OK};
  if ((has_any_extension(file->name, xml) && !search_xml(&s, file)) ||
      (has_any_extension(file->name, json) && !search_json(&s, system, file)))
    return asset_no_memory(failure);
  return s.status;
}
