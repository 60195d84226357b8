#include "base/suggest.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST = 64 };

static size_t least(size_t a, size_t b) { return a < b ? a : b; }
static bool same_letter(char a, char b) {
  return ascii_lower((uint8_t)a) == ascii_lower((uint8_t)b);
}

// Insertions, deletions, changes and swaps of neighbours, ignoring case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
  unsigned char cost[LONGEST + 1][LONGEST + 1];
  for (size_t i = 0; i <= a_length; i++) {
    for (size_t j = 0; j <= b_length; j++) {
      size_t best = i + j;
      if (i && j) {
        best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
        best = least(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
      }
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        best = least(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = (unsigned char)best;
    }
  }
  return cost[a_length][b_length];
}

static bool adds_on(const char *longer, const char *name) {
  return strncmp(longer, "on_", 3) == 0 && strcmp(longer + 3, name) == 0;
}

void suggestion_offer(suggestion *s, const char *name) {
  size_t typed_length = strlen(s->typed), length = strlen(name);
  if (typed_length > LONGEST || length > LONGEST) return;
  // Some hooks begin with on_ and some do not, so getting that wrong is one slip.
  bool prefix_differs = adds_on(s->typed, name) || adds_on(name, s->typed);
  size_t distance = prefix_differs ? 1 : edit_distance(s->typed, typed_length, name, length);
  if (2 * distance > (typed_length > length ? typed_length : length)) return;
  if (!s->best || distance < s->distance || (distance == s->distance && strcmp(name, s->best) < 0))
    *s = (suggestion){s->typed, name, distance};
}
