// Replaces distances.glsl in a pass with no image or text obstacle, which saves one shader output.

uint distanceWord(Obstacles obstacles, uint index) { return 0u; }

int pictureCountOf(Obstacles obstacles) { return 0; }
