// A source, and a sink at the pointer.
vec2 a = p + vec2(3, 0);
vec2 b = p - pointer;
vec2 w = a / (dot(a, a) + 0.1)
       - b / (dot(b, b) + 0.1);
rotate(normalize(w), twist - 1)
