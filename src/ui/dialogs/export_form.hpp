#pragma once

#include "export/exporter.hpp"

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

}  // namespace spindrift::ui
