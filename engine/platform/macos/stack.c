#include "platform/system.h"

#include <pthread.h>

size_t thread_stack_left(uintptr_t position) {
  size_t size = pthread_get_stacksize_np(pthread_self());
  uintptr_t lowest = (uintptr_t)pthread_get_stackaddr_np(pthread_self()) - size;
  return position - lowest < size ? position - lowest : 0;
}
