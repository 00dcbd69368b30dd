// Three whirlpools circle each other.
vec2 sum = vec2(0);
for (int i = 0; i < 3; i++) {
  float a = t * 0.15 + i * TAU / 3;
  vec2 d = p - rotate(vec2(2.2, 0), a);
  vec2 w = vec2(-d.y, d.x) * twist - d * 0.2;
  sum += w / (dot(d, d) + 0.3);
}
sum * 1.5
