#include "player/pack/targets.h"

#include "base/text.h"
#include "player/commands.h"

static void report(const shipment *job, size_t size) {
  const qv_package *package = job->package;
  printf("Packed %zu file%s into %s (%zu KiB).\n", package->file_count,
         package->file_count == 1 ? "" : "s", job->given->output, (size + 1023) / 1024);
  if (!has_extension(job->given->game, ".lua")) return;
  puts("A lone script takes along only the files that it names in full:");
  for (size_t i = 0; i < package->file_count; i++) printf("  %s\n", package->files[i].name);
}

// Through a hidden file, which a later pack would leave out if this one were killed.
bool write_output(const shipment *job, const file_part *parts, int count, bool executable) {
  const char *path = job->given->output;
  char draft[MAX_PATH_BYTES + 32];
  snprintf(draft, sizeof draft, "%.*s.quiver-pack.new", (int)(path_leaf(path) - path), path);
  if (!file_replace(path, draft, parts, count, executable)) return cannot_write(path);
  size_t size = 0;
  for (int i = 0; i < count; i++) size += parts[i].size;
  report(job, size);
  return true;
}

bool write_executable(const shipment *job, file_copy *player) {
  file_part parts[] = {{player->bytes, player->size}, {job->package->zip, job->package->size}};
  return executable_announce_zip(player, job->package->size) && write_output(job, parts, 2, true);
}
