// Makes a zip that holds nothing of the machine or the moment: no real dates, owners or modes.
#include "asset/archive.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

// Noon on 2000-01-01. libzip passes it through local time, and no zone skips or repeats that hour.
enum { DOS_DATE = (2000 - 1980) << 9 | 1 << 5 | 1, DOS_TIME = 12 << 11 };

static bool add_file(zip_t *zip, const qv_file *file) {
  zip_source_t *source = zip_source_buffer(zip, file->data, file->size, 0);
  zip_int64_t index = source ? zip_file_add(zip, file->name, source, ZIP_FL_ENC_GUESS) : -1;
  if (index < 0) {
    zip_source_free(source);
    return false;
  }
  zip_uint32_t mode = 0100644; // a plain file that anyone may read
  return zip_file_set_dostime(zip, index, DOS_TIME, DOS_DATE, 0) == 0 &&
         zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, mode << 16) == 0;
}

static asset_status fill(zip_source_t *target, const qv_file *list, size_t count, error *failure) {
  zip_t *zip = zip_open_from_source(target, ZIP_TRUNCATE, NULL);
  if (!zip) return asset_no_memory(failure);
  zip_source_keep(target);
  char mark[64];
  int length = snprintf(mark, sizeof mark, ARCHIVE_MARK "%d", ARCHIVE_VERSION);
  bool ok = zip_set_archive_comment(zip, mark, (zip_uint16_t)length) == 0;
  for (size_t i = 0; ok && i < count; i++) ok = add_file(zip, &list[i]);
  if (ok && zip_close(zip) == 0) return ASSET_OK;
  error_set(failure, "cannot make the zip: %s", zip_strerror(zip));
  zip_discard(zip);
  return ASSET_INVALID;
}

static void *copy_out(heap *system, zip_source_t *source, size_t *size) {
  zip_stat_t info;
  if (zip_source_stat(source, &info) != 0 || zip_source_open(source) != 0) return NULL;
  *size = info.size;
  void *bytes = heap_alloc(system, *size);
  bool whole = bytes && zip_source_read(source, bytes, *size) == (zip_int64_t)*size;
  zip_source_close(source);
  if (whole) return bytes;
  free(bytes);
  return NULL;
}

asset_status archive_write(heap *system, const qv_file *list, size_t count, void **bytes,
                           size_t *size, error *failure) {
  zip_source_t *target = zip_source_buffer_create(NULL, 0, 0, NULL);
  if (!target) return asset_no_memory(failure);
  asset_status status = fill(target, list, count, failure);
  if (status == ASSET_OK) *bytes = copy_out(system, target, size);
  zip_source_free(target);
  return status == ASSET_OK && !*bytes ? asset_no_memory(failure) : status;
}

bool archive_is_marked(const qv_file *file) {
  const char *bytes = file->data;
  size_t end = file->size, length = strlen(ARCHIVE_MARK);
  while (end && bytes[end - 1] >= '0' && bytes[end - 1] <= '9') end--;
  // The zero before the mark is the high byte of the comment's length, which no text has.
  return end > length && memcmp(bytes + end - length - 1, "\0" ARCHIVE_MARK, length + 1) == 0;
}
