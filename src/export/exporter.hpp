#pragma once

#include <deque>
#include <future>
#include <utility>

#include "export/cross_fader.hpp"
#include "export/loop_settler.hpp"
#include "export/shot.hpp"
#include "export/sinks.hpp"
#include "sim/simulation.hpp"

namespace spindrift {

struct ExportRequest {
  std::string output;  ///< Its extension picks the format; "-" is standard output.
  ShotRequest shot{};
  std::optional<Size> size{};
  Fit fit = Fit::contain;
  std::optional<int> depth{};
  bool transparent = false;
  std::optional<Size> sheet{};  ///< Columns by rows.
  std::optional<Pointer> pointer{};
  std::shared_ptr<const Performance> performance{};
  /// Files that it must not replace, besides the scene's own.
  std::vector<std::filesystem::path> inputs{};
  bool exactName = false;  ///< No %d in the output stands for a number.
  Quality quality = Quality::high;
  int padding = usualSheetPadding;
};

/// Whether a file that the request could write exists: its output, a numbered frame or an atlas.
bool replacesFiles(const ExportRequest& request);

/// Frames a second, unless a rate is asked for.
FrameRate rateFor(const Scene& scene, const std::filesystem::path& output);

/// A sprite sheet's cell, unless a size is asked for.
Size cellSizeOf(const Scene& scene);

/// The picture that the request makes of each frame.
View viewOf(const Scene& scene, const ExportRequest& request);

/// Renders a scene to a file in short slices, so that its caller can show progress and cancel.
/// A frame is read back, and encoded on another thread, while the next is rendered.
/// Destroying it early cancels.
class Exporter {
 public:
  Exporter(Backend& backend, Scene scene, const ExportRequest& request);
  Exporter(const Exporter&) = delete;
  Exporter& operator=(const Exporter&) = delete;
  ~Exporter();

  /// Does one slice of the work, and returns whether more is left.
  bool advance();

  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  /// What the user should know, given once.
  std::vector<std::string> takeNotices() { return std::exchange(notices_, {}); }

 private:
  [[nodiscard]] TickTime timeOf(std::int64_t index) const;
  bool drainTo(std::size_t pending);
  void spareFiles(const ExportRequest& request) const;
  void startPlaying(Backend& backend, Scene scene, const View& view, const ExportRequest& request);
  void settleLoop();
  void writeLastFrame();

  std::vector<std::string> notices_;
  Shot shot_;
  std::optional<NumberedName> numbered_;
  std::vector<std::filesystem::path> inputs_;
  std::int64_t tickOffset_ = 0;
  std::optional<Simulation> simulation_;
  std::optional<LoopSettler> settler_;
  std::optional<CrossFader> fader_;
  std::future<Image> lastFrame_;
  std::unique_ptr<Sink> sink_;
  std::deque<std::future<void>> writes_;
  std::size_t writers_ = 1;
  std::int64_t rendered_ = 0;
  std::int64_t leadIn_ = 0;  ///< Ticks to replay before the first frame, and how many are left.
  std::int64_t leadInLeft_ = 0;
  bool finishing_ = false;
};

}  // namespace spindrift
