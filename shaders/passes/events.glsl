// The events of all of a scene's parents.

layout(std430, binding = 5) restrict buffer EventBlock { uint eventWords[]; };

uint eventWord(Events events, uint index) { return eventWords[index]; }

void putEventWord(uint index, uint word) { eventWords[index] = word; }
