// Rivers that wind around each other.
float bend = sin(p.x * 0.9 - t * 0.3);
float side = cos(p.y * 1.1);
vec2(1.2, twist * bend * side)
