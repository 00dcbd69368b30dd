#include "ui/window_options.hpp"
void spindrift::runWindow(WindowOptions) {}
