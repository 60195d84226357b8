// What the renderer uploads, seen through a driver that only keeps count.
#include "front/pages.h"

#include "asset/atlas.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static struct {
  int width, height, rows;
  uint8_t first;
} uploaded;

static void make_names(GLsizei count, GLuint *names) { memset(names, 1, count * sizeof *names); }
static void bind_name(GLenum target, GLuint name) { (void)target, (void)name; }
static GLenum no_error(void) { return GL_NO_ERROR; }

static void upload(GLenum target, GLint level, GLint inner, GLsizei width, GLsizei height,
                   GLint border, GLenum format, GLenum type, const void *pixels) {
  (void)target, (void)level, (void)inner, (void)border, (void)format, (void)type;
  uploaded.width = width;
  uploaded.rows += uploaded.height = height;
  uploaded.first = *(const uint8_t *)pixels;
}

static void upload_part(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                        GLenum format, GLenum type, const void *pixels) {
  upload(target, level, x, width, height, y, format, type, pixels);
}

static int rows_for(pages *set, const atlas *a, int limit) {
  gpu g = {{.GenTextures = make_names,
            .BindTexture = bind_name,
            .GetError = no_error,
            .TexImage2D = upload,
            .TexSubImage2D = upload_part},
           .largest_side = limit};
  uploaded.rows = 0;
  assert_true(pages_bind(set, &g, 0, atlas_texture(a, 0)));
  return uploaded.rows;
}

static void only_rows_that_changed_are_uploaded(void **state) {
  (void)state;
  atlas a = {.system = &(heap){0}};
  pages set = {0};
  region place;
  for (int height = 10; height < 100; height += 20) {
    assert_true(atlas_place(&a, PAGE_CACHE, 10, height, &place));
    atlas_commit(&a, place);
    assert_int_equal(rows_for(&set, &a, 2048), height == 10 ? ATLAS_PAGE_SIDE : height + 2);
    assert_int_equal(rows_for(&set, &a, 2048), 0);
  }
  pages_free(&set);
  atlas_free(&a);
}

static void an_image_at_the_limit_fits_and_a_larger_one_is_reduced(void **state) {
  (void)state;
  atlas a = {.system = &(heap){0}};
  region place;
  assert_true(atlas_place(&a, PAGE_LASTING, 4096, 2, &place));
  *atlas_texel(&a, place, 0, 0) = 200;
  atlas_commit(&a, place);
  for (int limit = 4096; limit >= 1024; limit /= 2) {
    pages set = {0};
    assert_int_equal(rows_for(&set, &a, limit), 4);
    assert_int_equal(uploaded.width, limit);
    assert_int_equal(uploaded.first, 200 * limit / 4096);
    pages_free(&set);
  }
  atlas_free(&a);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_rows_that_changed_are_uploaded),
      cmocka_unit_test(an_image_at_the_limit_fits_and_a_larger_one_is_reduced),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
