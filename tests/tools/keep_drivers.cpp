// Linked into the program under AddressSanitizer. A GL driver that is unloaded takes its globals
// with it, and what they pointed to would be reported as leaked.

extern "C" int dlclose(void* /*library*/) { return 0; }
