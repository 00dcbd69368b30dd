#include "ui/core/recovery.hpp"

#include <fmt/chrono.h>

#include <ctime>

#include "base/error.hpp"
#include "ui/core/opening.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;

/// The document that was showing stays open if it has unsaved edits, as an earlier recovered one
/// has.
void recover(Workspace& workspace, const fs::path& copy, const Then& then) {
  const auto work = [=, &workspace](Task::Control& control) -> Task::Finish {
    try {
      return [=, &workspace, opened = openCopy(copy, control.reporter())] {
        then();
        makeCurrent(workspace, opened, workspace.opener, copy);
      };
    } catch (const InputError& error) {
      return [=] {
        then();
        throw InputError("{}. The copy is kept.", error.what());
      };
    }
  };
  workspace.opening = workspace.runner.start("Recovering " + copy.stem().string(), work);
}

void offerCopies(Workspace& workspace, std::vector<fs::path> copies) {
  if (copies.empty()) {
    return;
  }
  const fs::path copy = copies.front();
  copies.erase(copies.begin());
  const Then next = [copies, &workspace] { offerCopies(workspace, copies); };
  const Then discard = [=] {
    next();
    Autosave(copy).remove();
  };
  const std::time_t written = std::chrono::system_clock::to_time_t(std::chrono::file_clock::to_sys(
      writeTimeOf(copy).value_or(fs::file_time_type::clock::now())));
  workspace.ask(Question{"Unsaved work",
                         fmt::format("Your changes to {} of {:%F %R} were never saved.",
                                     copy.stem().string(), *std::localtime(&written)),
                         {{"Recover", [=, &workspace] { recover(workspace, copy, next); }},
                          {"Discard", discard},
                          {"Later", next}}});
}

}  // namespace

void offerRecovery(Workspace& workspace) { offerCopies(workspace, abandonedCopies()); }

}  // namespace spindrift::ui
