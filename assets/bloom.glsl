// Makes what is bright glow. `values = { strength = 0.5 }` halves the glow.
uniform sampler2D blurred;
uniform float strength;

vec4 effect(vec2 uv) {
  vec4 sharp = texture(image, uv);
  vec3 light = texture(blurred, uv).rgb;
  // Up to a strength of 1, only light from brighter neighbours is added, so flat areas keep their
  // colours. More than that brightens everything, or a glow would outshine its own source.
  vec3 lit = mix(sharp.rgb, max(sharp.rgb, light), min(strength, 1.0));
  return vec4(mix(lit, vec3(1.0), clamp(light * (strength - 1.0), 0.0, 1.0)), sharp.a);
}
