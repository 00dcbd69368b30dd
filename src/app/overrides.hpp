#pragma once

#include "app/options.hpp"

// What the command line changes in a scene or a show.
namespace spindrift {

/// Applies the flags that are about a show itself. Its scenes take the others.
void overrideShow(Scene& show, const Options& options, const Progress& progress);

/// Opens the scene that the options name, and applies their overrides. Warnings go to stderr.
OpenedScene openWithOverrides(const Options& options, const Progress& progress = {});

View viewFor(const Scene& scene, const Options& options);

}  // namespace spindrift
