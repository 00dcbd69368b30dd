// Along the outlines of a flower.
float a = atan(p.y, p.x);
float sway = twist * sin(6 * a + t * 0.3);
rotate(normalize(p), PI / 2 + sway)
