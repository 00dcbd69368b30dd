// For a pass that meets no parent or child, and so keeps an output free.

uint eventWord(Events events, uint index) { return 0u; }

void putEventWord(uint index, uint word) {}
