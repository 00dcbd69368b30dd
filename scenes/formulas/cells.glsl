// Rolls, as in a heated pan.
vec2 q = p * twist;
q.x += 0.4 * sin(t * 0.7);
1.5 * vec2(sin(q.x) * cos(q.y),
           -cos(q.x) * sin(q.y))
