#pragma once

#include "app/options.hpp"

// Each command prints its results on stdout, and returns the exit status or throws.
namespace spindrift {

int renderCommand(const Options& options);
int dumpCommand(const Options& options);
int compareCommand(const Options& options);
int benchCommand(const Options& options);
int checkCommand(const Options& options);
int convertCommand(const Options& options);
int analyzeCommand(const Options& options);
int scenesCommand(const Options& options);
int referenceCommand(const Options& options);
int completionCommand(const Options& options);
int infoCommand(const Options& options);
int windowCommand(const Options& options);

}  // namespace spindrift
