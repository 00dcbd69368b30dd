#pragma once

#include "scene/show.hpp"
#include "ui/core/document.hpp"

// Playing a show by its timeline. The show is then the current document, and has the transport.
namespace spindrift::ui {

class Workspace;

/// A cue whose scene is open, as a player is given it.
struct CuedDocument {
  std::uint64_t cue = 0;  ///< Its identity, or 0 for the show's bare background.
  double start = 0;
  std::shared_ptr<Document> document{};
  std::uint64_t revision = 0;  ///< Of that document.
  std::uint64_t showRevision = 0;

  [[nodiscard]] bool isSameCue(const CuedDocument& other) const {
    return cue == other.cue && start == other.start && document == other.document;
  }
  bool operator==(const CuedDocument&) const = default;
};

CueMix mixAtPlayhead(const Workspace& workspace);
/// Nothing while the cue's scene is still being opened.
std::optional<CuedDocument> cuedDocumentAt(Workspace& workspace, std::optional<std::size_t> place);
Scene sceneOf(const Workspace& workspace, const CuedDocument& cued);

/// Says which cue the main player has. A seek gives it the cue that is there. In play, the Mixer
/// gets the next cue ready on the spare player, and then exchanges the two.
class ShowPlayhead {
 public:
  [[nodiscard]] const std::optional<CuedDocument>& played() const { return played_; }
  /// Whether a seek waits for its cue's scene to open.
  [[nodiscard]] bool waits() const { return seekTo_.has_value(); }
  [[nodiscard]] bool plays(const Workspace& workspace, std::optional<std::size_t> place) const;

  /// Takes the transport's seek, and returns the show's time once the player can be sent there.
  std::optional<double> steer(Workspace& workspace);
  void changeTo(CuedDocument cued) { played_ = std::move(cued); }

 private:
  std::optional<CuedDocument> played_;
  std::optional<double> seekTo_;
};

}  // namespace spindrift::ui
