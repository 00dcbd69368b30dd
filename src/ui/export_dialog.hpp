#pragma once

#include "base/stopwatch.hpp"
#include "io/exporter.hpp"

namespace spindrift::ui {

/// The choices for an export.
class ExportForm {
 public:
  explicit ExportForm(const Scene& scene);

  void draw();

  [[nodiscard]] std::string extension() const;
  /// The scene with the chosen count and loop.
  [[nodiscard]] Scene sceneToExport(const Scene& scene) const;
  /// `now` is the time that a still shows.
  [[nodiscard]] ExportRequest requestFor(std::filesystem::path path, double now) const;
  [[nodiscard]] bool replacesFiles(const std::filesystem::path& path) const;

 private:
  int format_ = 0;
  glm::dvec4 size_;
  glm::dvec4 cell_;
  glm::dvec4 grid_{8, 8, 0, 0};
  std::int64_t count_;
  double rate_;
  double start_ = 0;
  double duration_;
  bool loops_;
  bool transparent_ = false;
  bool deep_ = false;
};

/// An export under way, with a backend of its own.
class ExportJob {
 public:
  ExportJob(std::unique_ptr<Backend> backend, Scene scene, const ExportRequest& request)
      : backend_(std::move(backend)), exporter_(*backend_, std::move(scene), request) {}

  /// Works for a moment and draws the progress. Returns whether more is left.
  bool advance();

 private:
  std::unique_ptr<Backend> backend_;
  Exporter exporter_;
  Stopwatch watch_;
};

}  // namespace spindrift::ui
