#include "ui/document/safekeeper.hpp"

#include <algorithm>

#include "scene/files.hpp"
#include "scene/parameters.hpp"

namespace spindrift::ui {

void Safekeeper::keepFresh(const Document& document) {
  constexpr double everySeconds = 1;
  if (keptRevision_ == document.revision() || sinceKept_.seconds() < everySeconds) {
    return;
  }
  keptRevision_ = document.revision();
  if (document.unsaved()) {
    recovery_.keep(document.scene(), document.title());
  } else {
    recovery_.drop();
  }
  sinceKept_.lap();
}

void Safekeeper::setAside(const Document& document) {
  try {
    recovery_.keep(document.scene(), document.title());
  } catch (...) {
    recovery_.leaveBehind();  // An older copy is better than none.
    throw;
  }
  aside_.emplace_back(document.scene(), recovery_);
  recovery_.leaveBehind();
}

void Safekeeper::reclaim(const Document& document) {
  const auto found = std::find_if(aside_.begin(), aside_.end(),
                                  [&](const auto& copy) { return copy.first == document.scene(); });
  if (found != aside_.end()) {
    recovery_.drop();
    recovery_ = found->second;
    aside_.erase(found);
  }
}

void Safekeeper::drop() {
  recovery_.drop();
  keptRevision_ = 0;
}

Document Safekeeper::read(const std::filesystem::path& copy) {
  OpenedScene opened = openScene(copy.string());
  // Images that live beside the copy go with it, so they must be written again on saving.
  for (Asset* asset : assetsOf(opened.scene)) {
    asset->path = asset->path.parent_path() == copy.parent_path() ? "" : asset->path;
  }
  Document document({std::move(opened.scene), opened.title}, {});
  document.markUnsaved();
  return document;
}

void Safekeeper::takeOver(const Document& document, const std::filesystem::path& copy) {
  recovery_.keep(document.scene(), document.title());
  Recovery::discard(copy);
}

}  // namespace spindrift::ui
