// A level of the glow, from the one twice its size.

out vec4 result;

vec4 across(int x, int y) {
  return tent(glowAt(x - 1, y), glowAt(x, y), glowAt(x + 1, y), glowAt(x + 2, y));
}

void main() {
  ivec2 p = ivec2(gl_FragCoord.xy) * 2;
  result = tent(across(p.x, p.y - 1), across(p.x, p.y), across(p.x, p.y + 1), across(p.x, p.y + 2));
}
