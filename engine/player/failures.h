// The seeds of a batch that failed, by cause.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_CAUSES = 20 }; // the last stands for all the others

// Zeroed, it is empty.
typedef struct failures {
  struct cause {
    char text[512];
    int64_t *seeds;
    size_t count;
  } causes[MAX_CAUSES];
  int64_t total;
} failures;

// Seeds come in rising order. False if memory is short.
bool failures_add(failures *list, int64_t seed, const char *text);
void failures_print(const failures *list); // to standard error
void failures_free(failures *list);
