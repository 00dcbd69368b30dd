#pragma once

#include <array>

#include "ui/panel/value_widgets.hpp"

// The contents of the panel's tabs.
namespace spindrift::ui {

void playTab(const EditContext& context);
/// The properties of the selected layer or overlay, or of the backdrop. Their list is a view of its
/// own.
void layersTab(EditContext context);
void overlayPage(EditContext context);
void backdropPage(const EditContext& context);
/// Goes under each row, and shows something only under that of a font in use.
void showFontWarnings(const NamedProperty& row, const std::string& words, const TypeStyle& type);
void sceneTab(const EditContext& context);
void frameShapeRow(Scene& scene);
void soundTab(const EditContext& context);
/// `next` is the moving picture of the show's next scene, or null.
void showTab(Workspace& workspace, const Texture* next);
/// These two take the places of the Layers and Scene tabs while the show is the current document.
void overlaysTab(const EditContext& context);
void frameTab(const EditContext& context);
/// The parts of the Show tab that list the cues, and that map MIDI and OSC.
void cueList(Workspace& workspace);
void remoteControls(Workspace& workspace);
/// Lays out a name, a slider and a box.
void sliderRow(const char* name, std::string_view help, const Body& drawSlider, const Body& drawBox,
               float nameEms = 4.4F);
/// Takes the place of the tabs while the search box has any text.
void searchResults(EditContext context);

/// Draws a control of the scene, which is the one at `place` in `controls`.
void controlRow(const std::vector<SceneControl>& controls, std::size_t place,
                const EditContext& context);
/// The height of such a row, with the gap under it.
float controlRowHeight();

class SpeedTab {
 public:
  SpeedTab(Workspace& workspace, bool softwareDriver)
      : workspace_(workspace), softwareDriver_(softwareDriver) {}

  /// `seconds` is the time since the previous picture.
  void addFrame(double seconds);
  void draw();

 private:
  void forgetStaleTimings();

  Workspace& workspace_;
  bool softwareDriver_;
  /// Running means, which restart when the backend or the document changes.
  struct Timings {
    bool onGpu = false;
    std::weak_ptr<Document> document;
    int frames = 0;
    std::array<float, 120> frameTimes{};
    double ticksPerFrame = 0;
    PassTimes passes{};
  } timings_;
  double targetRate_ = 60;
};

}  // namespace spindrift::ui
