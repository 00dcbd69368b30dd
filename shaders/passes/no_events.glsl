// Replaces events.glsl in a pass with no parent or child, which saves one shader output.

uint eventWord(Events events, uint index) { return 0u; }

void putEventWord(uint index, uint word) {}
