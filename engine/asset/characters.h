// The characters that a game's text holds, which tell what fonts it can need.
#pragma once

#include "base/heap.h"

enum { CHARACTER_COUNT = 0x110000 };

// It starts zeroed.
typedef struct character_set {
  uint8_t bits[CHARACTER_COUNT / 8];
} character_set;

// Bytes that are not UTF-8 are data, and add nothing. JSON's \uXXXX counts as its character.
void characters_add(character_set *set, const char *text, size_t length);

// In order, or NULL when memory is short. Release it with free().
uint32_t *characters_list(const character_set *set, heap *system, size_t *count);
