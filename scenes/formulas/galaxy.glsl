// The middle turns faster than the rim.
float r = length(p) + 0.4;
float arm = sin(2 * atan(p.y, p.x)
  + 4 * twist * log(r) - t * 0.4);
(vec2(-p.y, p.x) * 1.6 + p * arm * 0.3) / r
