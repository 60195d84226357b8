#include "asset/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool exists(int folder, const char *name) {
  struct stat info;
  return fstatat(folder, name, &info, AT_SYMLINK_NOFOLLOW) == 0;
}

static void swap_case(char *text) {
  for (; *text; text++)
    if ((*text | ' ') >= 'a' && (*text | ' ') <= 'z') *text ^= ' ';
}

// Saves listing a large folder for each of its files. `leaf` is the last part of `path`.
static bool is_spelt_right(int folder, const char *path, char *leaf) {
  swap_case(leaf);
  bool may_ignore_case = exists(folder, path);
  swap_case(leaf);
  return !may_ignore_case && exists(folder, path);
}

static DIR *list_parent(int folder, const char *path, char *leaf) {
  char first = *leaf;
  *leaf = '\0';
  int parent = openat(folder, *path ? path : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  *leaf = first;
  DIR *listing = parent < 0 ? NULL : fdopendir(parent);
  if (!listing && parent >= 0) close(parent);
  return listing;
}

// Puts the nearest entry in place of `leaf`. Ties go by name, as listings have no fixed order.
static likeness respell(int folder, const char *path, char *leaf) {
  if (is_spelt_right(folder, path, leaf)) return NAMES_MATCH;
  DIR *listing = list_parent(folder, path, leaf);
  if (!listing) return exists(folder, path) ? NAMES_MATCH : NAMES_DIFFER;
  char nearest[NAME_MAX + 1] = "";
  likeness best = NAMES_DIFFER;
  for (const struct dirent *entry; strcmp(nearest, leaf) != 0 && (entry = readdir(listing));) {
    const char *name = entry->d_name;
    likeness found = name_compare_part(leaf, strlen(leaf), name, strlen(name));
    if (found > best || (found == best && (strcmp(name, nearest) < 0 || strcmp(name, leaf) == 0))) {
      best = found;
      snprintf(nearest, sizeof nearest, "%s", name);
    }
  }
  closedir(listing);
  if (best != NAMES_DIFFER) memcpy(leaf, nearest, strlen(nearest) + 1);
  return best;
}

likeness folder_find(int folder, const char *name, char real[PATH_MAX]) {
  _Static_assert(4 * MAX_NAME_BYTES < PATH_MAX, "decomposing at most triples a name");
  likeness result = NAMES_MATCH;
  *real = '\0';
  char *leaf = real;
  for (size_t length; (length = name_next_part(&name)); name += length) {
    if (leaf != real) *leaf++ = '/';
    memcpy(leaf, name, length);
    leaf[length] = '\0';
    likeness part = result == NAMES_DIFFER ? result : respell(folder, real, leaf);
    if (part < result) result = part;
    leaf += strlen(leaf);
  }
  return result;
}

static bool link_leads_out(const char *root, const char *link) {
  char path[2 * PATH_MAX], target[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", root, link);
  if (!realpath(path, target)) return true;
  size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
  return strncmp(target, root, length) != 0 || (target[length] && target[length] != '/');
}

bool folder_leads_out(int folder, const char *root, const char *name) {
  for (const char *end = name; *end;) {
    end += 1 + strcspn(end + 1, "/");
    char start[PATH_MAX];
    snprintf(start, sizeof start, "%.*s", (int)(end - name), name);
    struct stat info;
    if (fstatat(folder, start, &info, AT_SYMLINK_NOFOLLOW) != 0) return false;
    if (S_ISLNK(info.st_mode) && link_leads_out(root, start)) return true;
  }
  return false;
}
