#pragma once

#include "ui/core/workspace.hpp"

// The song or live sound that the scene follows, and its tempo.
namespace spindrift::ui {

/// What is sounding now.
struct CurrentSound {
  const SpectrumHistory* history = nullptr;  ///< Null if nothing is.
  double seconds = 0;
  Meter meter{};
  double tempo = 0;  ///< As it was detected.
};
CurrentSound currentSound(const Workspace& workspace);
/// Whether that is a song.
bool followsSong(const Workspace& workspace);

/// Gives the current document a song, once that has been analysed in the background.
void chooseSong(Workspace& workspace, const std::filesystem::path& file);
/// Makes a song that plays on from an earlier scene a part of the current one.
void keepCarriedSong(Workspace& workspace);
void removeSong(Workspace& workspace);
/// Follows a live source, or with none the song.
void listenTo(Workspace& workspace, std::optional<SoundUse> source);

/// With a song, these are edits of the document that it belongs to.
void setMeter(Workspace& workspace, const Meter& meter);
void tapTempo(Workspace& workspace);
void scaleTempo(Workspace& workspace, double factor);

}  // namespace spindrift::ui
