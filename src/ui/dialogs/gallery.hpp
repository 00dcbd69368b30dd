#pragma once

#include <atomic>
#include <future>
#include <optional>

#include "ui/shell/texture.hpp"

namespace spindrift::ui {

/// The built-in scenes as a grid of thumbnails, which it renders when first shown.
class Gallery {
 public:
  Gallery() = default;
  Gallery(const Gallery&) = delete;
  Gallery& operator=(const Gallery&) = delete;
  ~Gallery() { closing_ = true; }

  /// Returns the name of the scene that was clicked, if any.
  std::optional<std::string> draw(std::string_view current);

 private:
  struct Entry {
    std::string name;
    std::string description;
    Texture thumbnail;
  };

  void renderNext();

  std::vector<Entry> entries_;
  std::size_t rendered_ = 0;
  std::atomic<bool> closing_ = false;
  std::future<Image> job_;
};

}  // namespace spindrift::ui
