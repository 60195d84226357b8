// Makes what is bright glow. `values = { strength = 0.5 }` halves the glow.
uniform sampler2D blurred;
uniform float strength;

vec4 effect(vec2 uv) {
  vec4 sharp = texture(image, uv);
  vec3 glow = texture(blurred, uv).rgb * strength;
  // Light is added only where there is room for it, so bright shapes keep their colours.
  return vec4(sharp.rgb + glow * (1.0 - max(sharp.r, max(sharp.g, sharp.b))), sharp.a);
}
