#include "services/host_saves.h"

// So that a host whose list never ends cannot hang the game.
enum { MAX_LISTED = 1000000 };

static bool refuse(error *failure) { return error_set(failure, "the host reported a failure"); }

static asset_status read_save(save_store *store, const char *game, const char *name, size_t *size,
                              error *failure) {
  services *all = store->user;
  const qv_saves *host = &all->host_saves;
  const void *bytes = NULL;
  *size = 0;
  host_enter_callback(&all->host);
  bool ok = !host->read || host->read(host->user, game, name, &bytes, size);
  host_leave_callback(&all->host);
  if (!ok) {
    refuse(failure);
    return ASSET_INVALID;
  }
  if (!bytes) return ASSET_MISSING;
  if (*size > SAVE_MAX_READ)
    return ASSET_FAIL(ASSET_INVALID, failure, "it is larger than a save can be");
  if (!buffer_reserve(store->system, &store->bytes, *size + 1)) return ASSET_NO_MEMORY;
  memcpy(store->bytes.data, bytes, *size);
  return ASSET_OK;
}

static bool write_save(save_store *store, const char *game, const char *name, const char *bytes,
                       size_t size, error *failure) {
  services *all = store->user;
  const qv_saves *host = &all->host_saves;
  host_enter_callback(&all->host);
  bool ok = !host->write || host->write(host->user, game, name, bytes, size);
  host_leave_callback(&all->host);
  return ok || refuse(failure);
}

static bool erase_save(const save_store *store, const char *game, const char *name,
                       error *failure) {
  services *all = store->user;
  const qv_saves *host = &all->host_saves;
  host_enter_callback(&all->host);
  bool ok = !host->erase || host->erase(host->user, game, name);
  host_leave_callback(&all->host);
  return ok || refuse(failure);
}

static void list_saves(save_listing *found, const char *game) {
  services *all = found->store->user;
  const qv_saves *host = &all->host_saves;
  host_enter_callback(&all->host);
  for (size_t i = 0; host->name_at && i < MAX_LISTED; i++) {
    const char *name = host->name_at(host->user, game, i);
    if (!name || !save_listing_add(found, name, strlen(name))) break;
  }
  host_leave_callback(&all->host);
}

void host_saves_open(services *all, const qv_saves *callbacks) {
  static const save_medium by_host = {read_save, write_save, erase_save, list_saves};
  all->host_saves = *callbacks;
  all->saves = (save_store){.system = &all->system, .medium = &by_host, .user = all};
}
