// One pixel of a sprite, for the blender.

flat in vec4 color;
flat in vec4 centerAndAxis;
flat in float radius;

out vec4 paint;

void main() {
  Sprite sprite = Sprite(color, centerAndAxis.xy, centerAndAxis.zw, radius, 0.0);
  vec4 mask = spriteMask(sprite, int(gl_FragCoord.x), int(gl_FragCoord.y));
  if (form.blend == blendReplace && !replaces(mask)) {
    discard;
  }
  paint = form.blend == blendReplace ? taken(replacement(sprite, mask)) : spriteColor(sprite, mask);
}
