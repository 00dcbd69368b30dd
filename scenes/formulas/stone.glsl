// A stream that parts at the pointer.
vec2 d = p - pointer;
float r2 = max(dot(d, d), 1);
vec2 z = vec2(d.x * d.x - d.y * d.y,
              2 * d.x * d.y) / (r2 * r2);
vec2(1, 0) - z
  + twist * vec2(-d.y, d.x) / r2
