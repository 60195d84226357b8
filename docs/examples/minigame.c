// One round of dodge in a panel of the host's own window, drawn with SDL's renderer. The score
// comes back as an event: minigame scripts/dodge
#include <quiver/quiver.h>

#include <SDL.h>

#include <stdio.h>
#include <stdlib.h>

enum { MAX_PAGES = 16, LINGER = 2 * QV_TICK_RATE };
static const SDL_Rect PANEL = {32, 32, 896, 504};

typedef struct arcade {
  qv_engine *engine;
  SDL_Renderer *renderer;
  SDL_Texture *pages[MAX_PAGES];
  uint32_t revisions[MAX_PAGES];
  double score; // 0 until the round is over
} arcade;

static void check(bool ok, const char *reason) {
  if (ok) return;
  fprintf(stderr, "%s\n", reason);
  exit(1);
}

static void check_game(qv_engine *engine, qv_status status) {
  check(status == QV_OK, qv_error(engine));
}

static void on_score(void *user, qv_engine *engine, const qv_value *args, size_t count) {
  (void)engine;
  if (count > 0) ((arcade *)user)->score = qv_to_number(args[0]);
}

// Uploads an atlas page if it has changed. SDL's blend modes want alpha that is not premultiplied.
static SDL_Texture *page_texture(arcade *a, uint32_t index) {
  check(index < MAX_PAGES, "the game has too many images");
  const qv_texture *page = qv_texture_at(a->engine, index);
  if (a->revisions[index] == page->revision) return a->pages[index];
  SDL_Surface *image =
      SDL_CreateRGBSurfaceWithFormat(0, page->width, page->height, 32, SDL_PIXELFORMAT_RGBA32);
  check(image != NULL, "out of memory");
  for (size_t i = 0; i < (size_t)page->width * page->height * 4; i++) {
    int alpha = page->pixels[i | 3], value = page->pixels[i];
    ((uint8_t *)image->pixels)[i] = i % 4 == 3 ? alpha : alpha ? value * 255 / alpha : 255;
  }
  if (a->pages[index]) SDL_DestroyTexture(a->pages[index]);
  a->pages[index] = SDL_CreateTextureFromSurface(a->renderer, image);
  a->revisions[index] = page->revision;
  SDL_SetTextureScaleMode(a->pages[index], SDL_ScaleModeLinear);
  SDL_FreeSurface(image);
  return a->pages[index];
}

static void draw_batch(arcade *a, const qv_batch *batch, const qv_quad *quads, float zoom) {
  static const int TRIANGLES[] = {0, 1, 2, 2, 1, 3};
  SDL_Texture *texture = page_texture(a, batch->texture);
  SDL_SetTextureBlendMode(texture,
                          batch->blend == QV_BLEND_ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
  for (const qv_quad *q = quads + batch->first; q < quads + batch->first + batch->count; q++) {
    SDL_Vertex corners[4];
    for (int i = 0; i < 4; i++) {
      float s = i & 1 ? 1 : -1, t = i & 2 ? q->aspect : -q->aspect;
      float x = (q->x + s * q->axis_x - t * q->axis_y) * batch->scale + batch->offset_x;
      float y = (q->y + s * q->axis_y + t * q->axis_x) * batch->scale + batch->offset_y;
      float u = i & 1 ? q->u1 : q->u0, v = i & 2 ? q->v1 : q->v0;
      corners[i] = (SDL_Vertex){{x * zoom, y * zoom},
                                {q->color[0], q->color[1], q->color[2], q->color[3]},
                                {u / 65535, v / 65535}};
    }
    SDL_RenderGeometry(a->renderer, texture, corners, 4, TRIANGLES, 6);
  }
}

static void fill(arcade *a, const SDL_Rect *area, uint32_t color) {
  SDL_SetRenderDrawColor(a->renderer, color >> 16, color >> 8, color, 255);
  SDL_RenderFillRect(a->renderer, area);
}

static void draw(arcade *a) {
  float zoom = (float)PANEL.w / (float)qv_game(a->engine)->width;
  check_game(a->engine, qv_draw(a->engine, &(qv_draw_desc){.pixel_scale = zoom}));
  const qv_draw_list *list = qv_get_draw_list(a->engine);
  fill(a, NULL, 0x5A3A22);                                          // the host's cabinet
  fill(a, &(SDL_Rect){32, 556, (int)(a->score * 4), 24}, 0xFFD040); // and its score bar
  fill(a, &PANEL, list->background);
  SDL_RenderSetViewport(a->renderer, &PANEL);
  for (uint32_t i = 0; i < list->batch_count; i++)
    draw_batch(a, qv_batch_at(a->engine, i), list->quads, zoom);
  SDL_RenderSetViewport(a->renderer, NULL);
  SDL_RenderPresent(a->renderer);
}

// False once the window is closed. Quiver's keys are SDL's scancodes.
static bool pass_input(qv_engine *engine) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_QUIT) return false;
    bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    if (is_key && (int)event.key.keysym.scancode < QV_KEY_COUNT)
      qv_set_button(engine, event.key.keysym.scancode, event.type == SDL_KEYDOWN);
  }
  return true;
}

int main(int argc, char **argv) {
  const char *args[] = {"--start", "60"};
  arcade a = {.engine = qv_create(&(qv_desc){.seed = 7, .args = args, .arg_count = 2})};
  check_game(a.engine, qv_listen(a.engine, "score", on_score, &a));
  check_game(a.engine, qv_load(a.engine, argc > 1 ? argv[1] : "scripts/dodge"));
  qv_set_button(a.engine, qv_button_named("space"), true); // leaves the title
  qv_set_button(a.engine, qv_button_named("space"), false);

  SDL_Window *window = NULL;
  if (SDL_Init(SDL_INIT_VIDEO) == 0) SDL_CreateWindowAndRenderer(960, 600, 0, &window, &a.renderer);
  check(a.renderer != NULL, SDL_GetError());
  SDL_SetWindowTitle(window, "Arcade");

  uint64_t start = SDL_GetTicks64(), ticks = 0;
  for (int lingered = 0; lingered < LINGER && pass_input(a.engine); SDL_Delay(1)) {
    for (; ticks < (SDL_GetTicks64() - start) * QV_TICK_RATE / 1000; ticks++) {
      check_game(a.engine, qv_tick(a.engine));
      lingered += a.score > 0;
    }
    draw(&a);
  }
  if (a.score > 0) printf("score %.1f\n", a.score);

  qv_destroy(a.engine);
  SDL_DestroyRenderer(a.renderer);
  SDL_DestroyWindow(window);
  SDL_Quit();
  return 0;
}
