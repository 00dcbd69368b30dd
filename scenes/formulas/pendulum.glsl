// Angle across, and speed down.
vec2(p.y, -2 * sin(p.x)
  - 0.1 * twist * p.y) * 0.8
