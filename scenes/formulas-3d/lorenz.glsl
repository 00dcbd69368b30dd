// Lorenz's butterfly, with its own z pointing up.
vec3 q = vec3(p.x, p.z, -p.y) * 8 + vec3(0, 0, 25);
vec3 d = vec3(10 * (q.y - q.x), q.x * (28 * twist - q.z) - q.y, q.x * q.y - q.z * 8 / 3);
vec3(d.x, -d.z, d.y) / 40
