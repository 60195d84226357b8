// What the seeds of a batch have reported: for each name, its figures and a histogram.
#pragma once

#include <quiver/host.h>

#include <stdio.h>

enum { MAX_SUMMARY_NAMES = 1024 };

// Zeroed, it is empty.
typedef struct summary {
  struct series *series[MAX_SUMMARY_NAMES];
  int count;
  bool lacks_names; // there were more
} summary;

// `value` is a QV_NUMBER or a QV_STRING. False if memory is short.
bool summary_add(summary *s, const char *name, qv_value value);
void summary_print(summary *s, FILE *file);
void summary_free(summary *s);
