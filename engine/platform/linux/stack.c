#include "platform/system.h"

#include <pthread.h>

size_t thread_stack_left(uintptr_t position) {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  void *lowest;
  size_t size;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return position - (uintptr_t)lowest < size ? position - (uintptr_t)lowest : 0;
}
