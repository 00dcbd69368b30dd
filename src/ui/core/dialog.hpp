#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <variant>
#include <vector>

// What the window is asking the user. The core says what is asked and what follows from each
// answer, and the dialogs' view draws it. A dialog is closed before its answer is acted on.
namespace spindrift::ui {

struct Question {
  struct Answer {
    const char* label;
    std::function<void()> act{};
  };

  const char* title;
  std::string text;
  std::vector<Answer> answers;
};

struct FileRequest {
  const char* title;
  std::vector<std::string> extensions;
  std::function<void(const std::filesystem::path&)> use;
  /// With one, it asks for a file to write, which gets the first extension if it has none of them.
  std::string suggestedName{};
  /// Whether writing there would replace anything, if more than that one file is written.
  std::function<bool(const std::filesystem::path&)> replaces{};
  std::string warning{};
  std::filesystem::path folder{};  ///< To start in, if not beside the current document.
};

/// The dialogs that have controls of their own.
enum class Form { gallery, starters, exportChoices, exportProgress, shortcuts };

using Dialog = std::variant<Question, FileRequest, Form>;

}  // namespace spindrift::ui
