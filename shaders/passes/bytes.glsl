// The shared math takes a plate's pixel as one word, with red in the low byte.

uint wordOf(uvec4 bytes) { return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24; }

uvec4 bytesOf(uint word) { return uvec4(word) >> uvec4(0u, 8u, 16u, 24u) & 255u; }
