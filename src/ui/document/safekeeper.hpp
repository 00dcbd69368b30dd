#pragma once

#include "base/stopwatch.hpp"
#include "ui/document/document.hpp"
#include "ui/document/user_files.hpp"

namespace spindrift::ui {

/// Keeps a copy of a document's unsaved work, for the next run to offer after a crash. Whatever
/// writes one throws if it cannot.
class Safekeeper {
 public:
  /// Writes the copy now and then while there are edits, and removes it once they are saved.
  void keepFresh(const Document& document);
  /// Leaves a copy that outlives this run.
  void setAside(const Document& document);
  /// Takes back a copy that was set aside, once the document holds that work again.
  void reclaim(const Document& document);
  /// The work is saved, given up, or another document's.
  void drop();

  /// The unsaved document that an abandoned copy holds.
  static Document read(const std::filesystem::path& copy);
  /// Keeps that document afresh, and only then removes the copy.
  void takeOver(const Document& document, const std::filesystem::path& copy);

 private:
  Recovery recovery_;
  std::vector<std::pair<Scene, Recovery>> aside_;
  std::uint64_t keptRevision_ = 0;
  Stopwatch sinceKept_;
};

}  // namespace spindrift::ui
