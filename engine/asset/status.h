// How a request for a file, an image or a drawing ended. Every failure also fills an error.
#pragma once

#include "base/error.h"

typedef enum asset_status {
  ASSET_OK,
  ASSET_UNCHANGED, // only for a reload: there was nothing to do
  ASSET_MISSING,   // there is no such file
  ASSET_INVALID,   // a forbidden name, or a file that is unreadable, broken or too large
  ASSET_NO_MEMORY, // the system has no more
} asset_status;

// Fills the error and gives `status`, to be returned.
#define ASSET_FAIL(status, failure, ...) (error_set(failure, __VA_ARGS__), (status))

static inline asset_status asset_no_memory(error *failure) {
  return ASSET_FAIL(ASSET_NO_MEMORY, failure, "out of memory");
}
