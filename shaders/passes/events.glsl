// The buffer that holds the spawn events of all parent layers.

layout(std430, binding = 5) restrict buffer EventBlock { uint eventWords[]; };

uint eventWord(Events events, uint index) { return eventWords[index]; }

void putEventWord(uint index, uint word) { eventWords[index] = word; }
