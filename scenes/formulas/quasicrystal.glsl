// Five waves that never repeat.
vec2 sum = vec2(0);
for (int i = 0; i < 5; i++) {
  vec2 d = rotate(vec2(0, 1), i * TAU / 5);
  float s = sin(dot(p, d) * 2 * twist);
  sum += vec2(-d.y, d.x) * s;
}
sum * 0.6
