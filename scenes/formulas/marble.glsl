// Noise, bent by more noise.
vec2 q = p * 0.18;
q += 0.2 * twist * noise(q + 7, t / 40);
rotate(vec2(1, 0), 3 * noise(q))
