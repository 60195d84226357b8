// Checking what a script passed. Every failure is a Lua error at the game's own file and line.
#pragma once

#include "script/script.h"

// Takes lua_pushfstring's formats. Never returns.
_Noreturn void script_fail(lua_State *L, const char *format, ...);

// Fails with "<what> must be <expectation>, not <the value at index>".
_Noreturn void fail_expected(lua_State *L, int index, const char *what, const char *expectation);

// Fails with "<context>: unknown <noun> '<the value at index>'", and suggests the nearest of
// `known`, which ends with NULL.
_Noreturn void fail_unknown(lua_State *L, int index, const char *context, const char *noun,
                            const char *const *known);

// The same, where the known names are the keys of the table at `known`.
_Noreturn void fail_unknown_key(lua_State *L, int index, const char *context, const char *noun,
                                int known);

// In a list that ends with NULL; NOT_FOUND if it is not there.
int name_position(const char *const *names, const char *name);

// `what` names the value for the message, as in "draw.rect: width".
double check_number(lua_State *L, int index, const char *what); // finite, and fits a float
double check_size(lua_State *L, int index, const char *what);   // and not negative
double check_extent(lua_State *L, int index, const char *what); // a negative one gives 0
lua_Integer check_whole(lua_State *L, int index, const char *what, lua_Integer low,
                        lua_Integer high);
uint32_t check_color(lua_State *L, int index, const char *what);
bool check_flag(lua_State *L, int index, const char *what);
const char *check_name(lua_State *L, int index, const char *what); // a string with no NUL in it
void check_length(lua_State *L, int index, const char *what, size_t most); // of a string, in bytes
// Copies a name, with its NUL, into a buffer of `size` bytes.
void check_name_into(lua_State *L, int index, const char *what, char *to, size_t size);
// The position in `choices`, which ends with NULL.
int check_choice(lua_State *L, int index, const char *what, const char *const *choices);
void check_function(lua_State *L, int index, const char *what); // that the engine is to call later
void check_table(lua_State *L, int index, const char *what);
// A table with no key outside `known`, which ends with NULL. As `what`, a function's name alone
// stands for its options.
void check_keys(lua_State *L, int index, const char *what, const char *const *known);
// The same for a table that may also hold a list, of at most `most` values. Returns its length.
int check_list_and_keys(lua_State *L, int index, const char *what, int most,
                        const char *const *known);
// Pushes a key of the table that is outside `known`, then its value, or else returns false.
bool push_unknown_entry(lua_State *L, int table, const char *what, const char *const *known);
// These load the named asset if need be, and return its id.
typedef asset_status asset_loader(assets *a, const char *name, uint32_t *id, error *failure);
uint32_t check_asset(lua_State *L, int index, const char *what, asset_loader *load);
uint32_t check_sprite(lua_State *L, int index, const char *what);

// Pushes table[key] and returns true, or pushes nothing if that is nil.
bool push_option(lua_State *L, int table, const char *key);

// Calls that change the simulation are errors in on_draw.
void check_not_drawing(lua_State *L, const char *function);
// Those that act on it are errors at a file's top level as well.
void check_playing(lua_State *L, const char *function);
