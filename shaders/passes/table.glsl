// The lookup table that is made from a layer's image: emitter sites or sprite texels.

layout(std430, binding = 1) readonly restrict buffer TableBlock { uint tableWords[]; };

uint lookUp(Table table, uint index) { return tableWords[table + index]; }

uint lookUpRun(Table table, uint index) { return lookUp(table, index); }
