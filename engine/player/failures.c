#include "player/failures.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool failures_add(failures *list, int64_t seed, const char *text) {
  struct cause *cause = list->causes, *last = cause + MAX_CAUSES - 1;
  while (cause < last && cause->count && strncmp(cause->text, text, sizeof cause->text - 1) != 0)
    cause++;
  snprintf(cause->text, sizeof cause->text, "%s", cause == last ? "other causes; see above" : text);
  int64_t *seeds = realloc(cause->seeds, (cause->count + 1) * sizeof *seeds);
  if (!seeds) return false;
  cause->seeds = seeds;
  seeds[cause->count++] = seed;
  list->total++;
  return true;
}

// As "seeds 3, 7-9".
static void print_seeds(const int64_t *seeds, size_t count) {
  fputs(count == 1 ? "seed" : "seeds", stderr);
  for (size_t first = 0, last = 0; first < count; first = ++last) {
    while (last + 1 < count && seeds[last + 1] == seeds[last] + 1) last++;
    fprintf(stderr, "%s %" PRId64, first ? "," : "", seeds[first]);
    if (last > first) fprintf(stderr, "-%" PRId64, seeds[last]);
  }
}

void failures_print(const failures *list) {
  if (!list->total) return;
  fputc('\n', stderr);
  for (int i = 0; i < MAX_CAUSES && list->causes[i].count; i++) {
    print_seeds(list->causes[i].seeds, list->causes[i].count);
    fprintf(stderr, " failed: %s\n", list->causes[i].text);
  }
}

void failures_free(failures *list) {
  for (int i = 0; i < MAX_CAUSES; i++) free(list->causes[i].seeds);
}
