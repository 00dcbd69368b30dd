// Particles roll around a ring that lies flat.
vec2 away = normalize(p.xz);
vec2 q = vec2(length(p.xz) - 2, p.y);
vec2 roll = vec2(-q.y, q.x) * 2 / (0.4 + dot(q, q));
vec2 level = away * roll.x + vec2(-away.y, away.x) * twist;
vec3(level.x, roll.y, level.y)
