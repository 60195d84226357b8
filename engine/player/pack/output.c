#include "player/pack/targets.h"

#include "base/text.h"
#include "player/commands.h"

static void report(const shipment *job, size_t size) {
  const qv_package *package = job->package;
  printf("Packed %zu file%s into %s (%zu KiB).\n", package->file_count,
         package->file_count == 1 ? "" : "s", job->given->output, (size + 1023) / 1024);
  const qv_file *largest = package->files; // it may be there by mistake
  for (size_t i = 0; i < package->file_count; i++)
    if (package->files[i].size > largest->size) largest = &package->files[i];
  if (largest->size >> 20)
    printf("The largest is %s (%zu KiB).\n", largest->name, largest->size >> 10);
  if (!has_extension(job->given->game, ".lua")) return;
  puts("A lone script takes along only the files that it names in full:");
  for (size_t i = 0; i < package->file_count; i++) printf("  %s\n", package->files[i].name);
}

// Through a hidden file, which a later pack would leave out if this one were killed.
bool write_output(const shipment *job, const file_part *parts, int count, bool executable) {
  const char *path = job->given->output;
  char draft[MAX_PATH_BYTES + 32];
  snprintf(draft, sizeof draft, "%.*s.quiver-pack.new", (int)(path_leaf(path) - path), path);
  if (!file_replace(path, draft, parts, count, executable)) {
    bool may_be_running = errno == EACCES && executable && file_look(path, NULL) == FILE_PLAIN;
    return may_be_running ? cannot_write_because(path, "permission denied; is it still running?")
                          : cannot_write(path);
  }
  size_t size = 0;
  for (int i = 0; i < count; i++) size += parts[i].size;
  report(job, size);
  return true;
}

bool write_executable(const shipment *job, file_copy *player) {
  file_part parts[] = {{player->bytes, player->size}, {job->package->zip, job->package->size}};
  return executable_announce_zip(player, job->package->size) && write_output(job, parts, 2, true);
}
