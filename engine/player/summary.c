#include "player/summary.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_BINS = 20, MOST_TEXTS = 10, BAR_WIDTH = 40, LABEL_BYTES = 64 };

// A name's numbers, or else its texts.
typedef struct series {
  qv_kind kind;
  union sample {
    double number;
    char *text;
  } * samples;
  size_t count, capacity;
  char name[];
} series;

typedef struct bin {
  char label[LABEL_BYTES];
  size_t count;
} bin;

static series *series_create(const char *name, qv_kind kind) {
  series *made = calloc(1, sizeof *made + strlen(name) + 1);
  if (!made) return NULL;
  made->kind = kind;
  memcpy(made->name, name, strlen(name) + 1);
  return made;
}

static bool series_add(series *s, qv_value value) {
  if (s->count == s->capacity) {
    union sample *grown = realloc(s->samples, (2 * s->capacity + 16) * sizeof *grown);
    if (!grown) return false;
    s->samples = grown;
    s->capacity = 2 * s->capacity + 16;
  }
  if (s->kind == QV_NUMBER) {
    s->samples[s->count++].number = value.number;
    return true;
  }
  char *copy = calloc(value.string.length + 1, 1);
  if (copy) s->samples[s->count++].text = memcpy(copy, value.string.bytes, value.string.length);
  return copy != NULL;
}

bool summary_add(summary *s, const char *name, qv_value value) {
  for (series **each = s->series; each < s->series + s->count; each++)
    if ((*each)->kind == value.kind && strcmp((*each)->name, name) == 0)
      return series_add(*each, value);
  if (s->count == MAX_SUMMARY_NAMES) return s->lacks_names = true;
  series *made = series_create(name, value.kind);
  if (made) s->series[s->count++] = made;
  return made && series_add(made, value);
}

void summary_free(summary *s) {
  for (series **each = s->series; each < s->series + s->count; each++) {
    for (size_t i = 0; (*each)->kind == QV_STRING && i < (*each)->count; i++)
      free((*each)->samples[i].text);
    free((*each)->samples);
    free(*each);
  }
}

// In a terminal, roughly: the scripts of East Asia, from U+3000 on, take two columns a character.
static int columns_of(const char *text) {
  int columns = 0;
  for (const unsigned char *at = (const unsigned char *)text; *at; at++)
    columns += ((*at & 0xC0) != 0x80) + (*at >= 0xE3);
  return columns;
}

static void print_bins(FILE *file, const bin *bins, int count) {
  static const char bar[] = "########################################";
  _Static_assert(sizeof bar > BAR_WIDTH, "the longest bar fits");
  int label_width = 0;
  size_t most = 1;
  for (const bin *b = bins; b < bins + count; b++) {
    if (columns_of(b->label) > label_width) label_width = columns_of(b->label);
    if (b->count > most) most = b->count;
  }
  for (const bin *b = bins; b < bins + count; b++)
    fprintf(file, "  %*s%s |%-*.*s %zu\n", label_width - columns_of(b->label), "", b->label,
            BAR_WIDTH, (int)((b->count * BAR_WIDTH + most - 1) / most), bar, b->count);
}

// The least width that is 1, 2 or 5 times a power of ten, and leaves room to round both ends.
static double bin_width(double low, double high, size_t samples) {
  double spans = fmin((double)samples + 4, MOST_BINS - 2), least = high / spans - low / spans;
  least = fmax(least, fmax(fmax(-low, high) * 1e-10, 1e-300)); // or labels would look alike
  double unit = pow(10, floor(log10(least)));
  return unit * (least <= unit ? 1 : least <= 2 * unit ? 2 : least <= 5 * unit ? 5 : 10);
}

// The nudge keeps 0.3 out of the bin that ends there, although 0.3 / 0.1 is just under 3.
static double bin_of(double number, double width) { return floor(number / width + 1e-9); }

static void print_histogram(FILE *file, const series *s) {
  bool whole = true;
  for (size_t i = 0; i < s->count; i++)
    whole &= s->samples[i].number == floor(s->samples[i].number);
  double low = s->samples[0].number, high = s->samples[s->count - 1].number;
  double width = fmax(bin_width(low, high, s->count), whole), first = bin_of(low, width);
  bin bins[MOST_BINS] = {0};
  for (size_t i = 0; i < s->count; i++)
    bins[(int)(bin_of(s->samples[i].number, width) - first)].count++;
  int count = (int)(bin_of(high, width) - first) + 1;
  for (int i = 0; i < count; i++) {
    double start = (first + i) * width, end = (first + i + 1) * width - whole;
    if (low == high || start == end)
      snprintf(bins[i].label, LABEL_BYTES, "%.12g", low == high ? low : start);
    else
      snprintf(bins[i].label, LABEL_BYTES, "%.12g to %.12g", start, end);
  }
  print_bins(file, bins, count);
}

// Between the two nearest samples, which are sorted.
static double quantile(const series *s, double fraction) {
  double place = fraction * (double)(s->count - 1), past = place - floor(place);
  return s->samples[(size_t)place].number * (1 - past) +
         s->samples[(size_t)ceil(place)].number * past;
}

static int by_number(const void *a, const void *b) {
  double x = ((const union sample *)a)->number, y = ((const union sample *)b)->number;
  return (x > y) - (x < y);
}

static void print_numbers(FILE *file, series *s) {
  qsort(s->samples, s->count, sizeof *s->samples, by_number);
  double mean = 0;
  for (size_t i = 0; i < s->count; i++) mean += s->samples[i].number / (double)s->count;
  const struct {
    const char *name;
    double value;
  } figures[] = {{"mean", mean},
                 {"min", quantile(s, 0)},
                 {"10%", quantile(s, 0.1)},
                 {"median", quantile(s, 0.5)},
                 {"90%", quantile(s, 0.9)},
                 {"max", quantile(s, 1)}};
  for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
    double size = fabs(figures[i].value);
    // A score keeps all its digits, and one more for a mean that lies between two.
    int digits = size < 1000 ? 4 : (int)fmin(log10(size) + 2, 16);
    fprintf(file, ", %s %.*g", figures[i].name, digits, figures[i].value);
  }
  fputc('\n', file);
  print_histogram(file, s);
}

static int by_text(const void *a, const void *b) {
  return strcmp(((const union sample *)a)->text, ((const union sample *)b)->text);
}

// The commonest texts, and then one bin for all the others.
static void print_texts(FILE *file, series *s) {
  qsort(s->samples, s->count, sizeof *s->samples, by_text);
  bin bins[MOST_TEXTS + 1] = {0};
  int count = 0;
  for (size_t start = 0, end = 0; start < s->count; start = end) {
    while (end < s->count && by_text(&s->samples[start], &s->samples[end]) == 0) end++;
    int at = count;
    for (; at > 0 && bins[at - 1].count < end - start; at--) bins[at] = bins[at - 1];
    bins[at].count = end - start;
    const char *text = s->samples[start].text;
    size_t length = strlen(text) < BAR_WIDTH ? strlen(text) : BAR_WIDTH;
    while (length && (text[length] & 0xC0) == 0x80) length--;
    snprintf(bins[at].label, LABEL_BYTES, "%.*s%s", (int)length, text, text[length] ? "..." : "");
    count += count < MOST_TEXTS;
  }
  bin *others = &bins[count];
  *others = (bin){"(others)", s->count};
  for (const bin *b = bins; b < others; b++) others->count -= b->count;
  fputc('\n', file);
  print_bins(file, bins, count + (others->count > 0));
}

void summary_print(summary *s, FILE *file) {
  for (series **each = s->series; each < s->series + s->count; each++) {
    size_t count = (*each)->count;
    fprintf(file, "\n%s: %zu seed%s", (*each)->name, count, count == 1 ? "" : "s");
    ((*each)->kind == QV_NUMBER ? print_numbers : print_texts)(file, *each);
  }
  if (s->lacks_names) fprintf(file, "\nOnly the first %d names are shown.\n", MAX_SUMMARY_NAMES);
}
