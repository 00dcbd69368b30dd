// Linked with the whole of the window's core and nothing above it, which fails if that calls ImGui,
// GLFW or OpenGL.
int main() {}
