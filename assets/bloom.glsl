// Makes what is bright glow. `values = { strength = 0.5 }` halves the glow.
uniform sampler2D blurred;
uniform float strength;

vec4 effect(vec2 uv) {
  vec4 sharp = texture(image, uv);
  // Only light from brighter neighbours is added, so flat areas and bright shapes keep their colours.
  vec3 glow = max(texture(blurred, uv).rgb - sharp.rgb, 0.0);
  return vec4(sharp.rgb + glow * 1.5 * strength, sharp.a);
}
