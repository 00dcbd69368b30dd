// Van der Pol's: all paths find one loop.
vec2 q = p * vec2(0.5, 1);
vec2(2 * q.y,
  twist * (1 - q.x * q.x) * q.y - q.x) * 0.6
