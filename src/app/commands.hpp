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
int infoCommand(const Options& options);
int windowCommand(const Options& options);

/// Opens the scene that the options name, and applies their overrides. Warnings go to stderr.
OpenedScene openWithOverrides(const Options& options, const Progress& progress = {});

View viewFor(const Scene& scene, const Options& options);

}  // namespace spindrift
