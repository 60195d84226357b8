#include "asset/folder.h"

#include <errno.h>
#include <string.h>

const char *folder_path(const char *root, const char *name, char path[MAX_PATH_BYTES]) {
  if (snprintf(path, MAX_PATH_BYTES, "%s/%s", root, name) >= MAX_PATH_BYTES) *path = '\0';
  return path;
}

static bool exists(const char *root, const char *name) {
  char path[MAX_PATH_BYTES];
  return file_look_at_link(folder_path(root, name, path)) != FILE_NONE;
}

static void swap_case(char *text) {
  for (; *text; text++)
    if ((*text | ' ') >= 'a' && (*text | ' ') <= 'z') *text ^= ' ';
}

// Saves listing a large folder for each of its files. `leaf` is the last part of `name`.
static bool is_spelt_right(const char *root, const char *name, char *leaf) {
  swap_case(leaf);
  bool may_ignore_case = exists(root, name);
  swap_case(leaf);
  return !may_ignore_case && exists(root, name);
}

typedef struct name_search {
  const char *wanted;
  char nearest[MAX_LEAF_BYTES];
  likeness best;
} name_search;

// Ties go by name, as listings have no fixed order.
static bool consider(void *user, const char *name) {
  name_search *s = user;
  likeness found = name_compare_part(s->wanted, strlen(s->wanted), name, strlen(name));
  bool exact = strcmp(name, s->wanted) == 0;
  if (exact || found > s->best || (found == s->best && strcmp(name, s->nearest) < 0)) {
    s->best = found;
    snprintf(s->nearest, sizeof s->nearest, "%s", name);
  }
  return !exact;
}

// Puts the nearest entry in place of `leaf`.
static likeness respell(const char *root, const char *name, char *leaf) {
  if (is_spelt_right(root, name, leaf)) return NAMES_MATCH;
  char parent[MAX_PATH_BYTES];
  snprintf(parent, sizeof parent, "%s/%.*s", root, (int)(leaf - name), name);
  name_search s = {.wanted = leaf, .best = NAMES_DIFFER};
  if (!folder_list(parent, consider, &s)) return exists(root, name) ? NAMES_MATCH : NAMES_DIFFER;
  if (s.best != NAMES_DIFFER) memcpy(leaf, s.nearest, strlen(s.nearest) + 1);
  return s.best;
}

likeness folder_find(const char *root, const char *name, char real[MAX_PATH_BYTES]) {
  _Static_assert(4 * MAX_NAME_BYTES < MAX_PATH_BYTES, "decomposing at most triples a name");
  likeness result = NAMES_MATCH;
  *real = '\0';
  char *leaf = real;
  for (size_t length; (length = name_next_part(&name)); name += length) {
    if (leaf != real) *leaf++ = '/';
    memcpy(leaf, name, length);
    leaf[length] = '\0';
    likeness part = result == NAMES_DIFFER ? result : respell(root, real, leaf);
    if (part < result) result = part;
    leaf += strlen(leaf);
  }
  return result;
}

bool folder_leads_out(const char *root, const char *name) {
  size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
  for (const char *end = name; *end;) {
    end += 1 + strcspn(end + 1, "/");
    char start[MAX_PATH_BYTES], target[MAX_PATH_BYTES];
    snprintf(start, sizeof start, "%s/%.*s", root, (int)(end - name), name);
    if (file_look_at_link(start) != FILE_LINK) continue;
    if (!path_resolve(start, target) || strncmp(target, root, length) != 0 ||
        (target[length] && target[length] != '/'))
      return true;
  }
  return false;
}

int read_whole_file(heap *system, const char *path, size_t limit, buffer *bytes, size_t *size) {
  uint64_t expected;
  FILE *file = file_open_plain(path, &expected);
  if (!file) return errno;
  int cause = expected > limit ? EFBIG : buffer_reserve(system, bytes, expected + 1) ? 0 : ENOMEM;
  if (!cause) *size = fread(bytes->data, 1, expected, file);
  if (ferror(file)) cause = errno;
  fclose(file);
  return cause;
}
