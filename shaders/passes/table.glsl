// The words that a layer's images became: its emitter's sites, or its sprite's texels.

#pragma once

layout(std430, binding = 1) readonly restrict buffer TableBlock { uint tableWords[]; };

uint lookUp(Table table, uint index) { return tableWords[table + index]; }
