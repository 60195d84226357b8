uniform float time;
uniform float height;

vec4 effect(vec2 uv) {
  uv.y += sin(uv.x * 20.0 + time * 4.0) * height;
  return texture(image, uv);
}
