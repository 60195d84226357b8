#include "script/library/rehearsal.h"

#include "script/interrupt.h"

#include <ctype.h>
#include <string.h>

// Lua refuses more than these, so the rehearsal can stop there.
enum { MAX_CAPTURES = 32, MAX_DEPTH = 200 };

// Steps that Lua takes in a few milliseconds.
#define HARMLESS_STEPS 1e7

typedef struct capture {
  const char *start, *end; // `end` is NULL while it is open
} capture;

typedef struct rehearsal {
  lua_State *lua;
  search search;
  capture captures[MAX_CAPTURES];
  int capture_count;
  bool faulty;
} rehearsal;

// The end of the single-character item at `item`, or NULL if it is malformed.
static const char *item_end(const char *item, const char *end) {
  if (*item == '%') return item + 1 < end ? item + 2 : NULL;
  if (*item != '[') return item + 1;
  const char *at = item + 1 + (item + 1 < end && item[1] == '^');
  do at += at < end && *at == '%' ? 2 : 1;
  while (at < end && *at != ']');
  return at < end ? at + 1 : NULL;
}

static bool in_class(unsigned char c, unsigned char name) {
  static const char names[] = "acdglpsuwx";
  static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                      ispunct, isspace, isupper, isalnum, isxdigit};
  const char *known = name ? strchr(names, tolower(name)) : NULL;
  if (!known && tolower(name) != 'z') return c == name;
  return (known ? tests[known - names](c) != 0 : c == 0) == (islower(name) != 0);
}

static bool item_has(const char *item, const char *end, unsigned char c) {
  if (*item == '.') return true;
  if (*item == '%') return in_class(c, (unsigned char)item[1]);
  if (*item != '[') return c == (unsigned char)*item;
  bool inverted = item[1] == '^', found = false;
  const unsigned char *last = (const unsigned char *)end - 1;
  for (const unsigned char *at = (const unsigned char *)item + 1 + inverted; at < last; at++) {
    if (*at == '%') {
      found |= in_class(c, *++at);
    } else if (at + 2 < last && at[1] == '-') {
      found |= at[0] <= c && c <= at[2];
      at += 2;
    } else {
      found |= *at == c;
    }
  }
  return found != inverted;
}

static const char *give_up(rehearsal *r) {
  r->faulty = true;
  return NULL;
}

// %b, %f and back references. Moves `*item` past it, and gives the subject's new place or NULL.
static const char *match_special(rehearsal *r, const char *at, const char **item) {
  const char *p = *item, *end = r->search.subject_end, *pattern_end = r->search.pattern_end;
  if (p[1] == 'b') {
    if (pattern_end - p < 4) return give_up(r);
    *item += 4;
    if (at == end || *at != p[2]) return NULL;
    for (size_t open = 1; ++at < end; open += *at == p[2] && *at != p[3])
      if (*at == p[3] && --open == 0) return at + 1;
    return NULL;
  }
  if (p[1] == 'f') {
    *item = p + 2 < pattern_end && p[2] == '[' ? item_end(p + 2, pattern_end) : NULL;
    if (!*item) return give_up(r);
    unsigned char before = at > r->search.whole ? at[-1] : 0, after = at < end ? *at : 0;
    return !item_has(p + 2, *item, before) && item_has(p + 2, *item, after) ? at : NULL;
  }
  int index = p[1] - '1';
  if (index < 0 || index >= r->capture_count || !r->captures[index].end) return give_up(r);
  *item += 2;
  const capture *earlier = &r->captures[index];
  if (!earlier->start) return NULL; // a position matches no text
  size_t length = (size_t)(earlier->end - earlier->start);
  return (size_t)(end - at) >= length && memcmp(at, earlier->start, length) == 0 ? at + length
                                                                                 : NULL;
}

static const char *match(rehearsal *r, const char *at, const char *item, int depth);

static const char *match_bracket(rehearsal *r, const char *at, const char *item, int depth) {
  int index = r->capture_count;
  bool opens = *item == '(', position = opens && item[1] == ')';
  if (!opens) do
      index--;
    while (index >= 0 && r->captures[index].end);
  if (index < 0 || index == MAX_CAPTURES) return give_up(r);
  if (opens)
    r->captures[r->capture_count++] = position ? (capture){NULL, at} : (capture){at, NULL};
  else
    r->captures[index].end = at;
  const char *found = match(r, at, item + 1 + position, depth + 1);
  if (!found && opens) r->capture_count--;
  if (!found && !opens) r->captures[index].end = NULL;
  return found;
}

// Tries each number of repeats in the order that the quantifier at `after` asks for.
static const char *match_repeats(rehearsal *r, const char *at, const char *item, const char *after,
                                 int depth) {
  const char *end = r->search.subject_end, *to = at, *found = NULL;
  if (*after == '-') {
    while (!(found = match(r, to, after + 1, depth + 1)) && !r->faulty && to < end &&
           item_has(item, after, *to))
      to++;
    return found;
  }
  for (; to < end && item_has(item, after, *to); to++) check_interruption(r->lua);
  for (ptrdiff_t count = to - at; !found && !r->faulty && count >= (*after == '+'); count--)
    found = match(r, at + count, after + 1, depth + 1);
  return found;
}

// Gives the end of the match, or NULL.
static const char *match(rehearsal *r, const char *at, const char *item, int depth) {
  const char *end = r->search.subject_end, *pattern_end = r->search.pattern_end;
  if (depth > MAX_DEPTH) return give_up(r);
  while (at && item < pattern_end) {
    check_interruption(r->lua);
    if (*item == '(' || *item == ')') return match_bracket(r, at, item, depth);
    if (*item == '$' && item + 1 == pattern_end) return at == end ? at : NULL;
    if (*item == '%' && (item[1] == 'b' || item[1] == 'f' || isdigit((unsigned char)item[1]))) {
      at = match_special(r, at, &item);
      continue;
    }
    const char *after = item_end(item, pattern_end);
    if (!after) return give_up(r);
    bool fits = at < end && item_has(item, after, *at);
    if (*after == '+' || (fits && (*after == '*' || *after == '-')))
      return match_repeats(r, at, item, after, depth);
    const char *found = fits && *after == '?' ? match(r, at + 1, after + 1, depth + 1) : NULL;
    if (found || r->faulty) return found;
    bool optional = *after == '?' || *after == '*' || *after == '-';
    at = optional ? at : fits ? at + 1 : NULL;
    item = after + optional;
  }
  return at;
}

// An upper bound, and a loose one.
static double most_steps(const search *s) {
  double length = (double)(s->subject_end - s->subject) + 1;
  double steps = (s->anchored ? 1 : length) * (double)(s->pattern_end - s->pattern);
  for (const char *at = s->pattern; !s->plain && at < s->pattern_end && steps <= HARMLESS_STEPS;
       at++) {
    bool scans = *at == '%' && (at[1] == 'b' || isdigit((unsigned char)at[1]));
    steps *= scans || *at == '*' || *at == '+' || *at == '-' ? length : *at == '?' ? 2 : 1;
  }
  return steps;
}

static void rehearse_plain(lua_State *L, const search *s) {
  size_t length = (size_t)(s->pattern_end - s->pattern);
  for (const char *at = s->subject; (size_t)(s->subject_end - at) >= length; at++) {
    if (*at == *s->pattern && memcmp(at, s->pattern, length) == 0) return;
    check_interruption(L);
  }
}

void rehearse(lua_State *L, const search *wanted) {
  if (most_steps(wanted) <= HARMLESS_STEPS) return;
  if (wanted->plain) {
    rehearse_plain(L, wanted);
    return;
  }
  rehearsal r = {.lua = L, .search = *wanted};
  const char *at = wanted->subject, *last_end = NULL;
  for (lua_Integer left = wanted->matches; left > 0 && at <= wanted->subject_end && !r.faulty;) {
    r.capture_count = 0;
    const char *end = match(&r, at, wanted->pattern, 1);
    if (wanted->anchored) return;
    if (end && end != last_end) {
      at = last_end = end;
      left--;
    } else {
      at++;
    }
  }
}
