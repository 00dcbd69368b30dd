#pragma once

#include <functional>
#include <future>

#include "base/stopwatch.hpp"
#include "ui/document/document.hpp"
#include "ui/document/light_keeper.hpp"
#include "ui/document/notices.hpp"
#include "ui/document/safekeeper.hpp"
#include "ui/document/selection.hpp"
#include "ui/document/take.hpp"
#include "ui/document/transport.hpp"
#include "ui/document/user_files.hpp"
#include "ui/show/rig.hpp"
#include "ui/show/tapper.hpp"

namespace spindrift::ui {

/// The state of the window that its panels share, and the rules for changing it. It draws nothing.
class Session {
 public:
  /// A show plays for ever, whatever it opens.
  Session(OpenedScene opened, Document::Reopen reopen, bool isShow = false);

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Scene& scene() const { return document_.scene(); }
  /// The scene as it plays and is exported.
  [[nodiscard]] Scene shownScene() const { return rig.appliedTo(solo.appliedTo(scene())); }
  /// Rises whenever another document is opened.
  [[nodiscard]] std::uint64_t opening() const { return opening_; }

  /// Takes an edit, or says why not and keeps the old value.
  void edit(Scene scene, LightKeeper::Gain gain = LightKeeper::Gain::light);
  /// Lets `change` work on a copy of the scene, and takes any difference as an edit.
  void editWith(const std::function<void(Scene&)>& change);
  /// Shares a new total in the proportions that the layers had when this was first called.
  void setCount(std::int64_t count);
  void endEdit() { document_.endEdit(); }
  void undo();
  void redo();
  void flipEffect();
  /// Says so if an image seems to want keying out.
  void noticeCard();

  /// Both return whether they worked, and say why if not.
  bool open(const std::string& nameOrPath);
  bool saveAs(const std::filesystem::path& path);
  void packInto(const std::filesystem::path& path);
  void startFrom(std::string_view starter);
  void recover(const std::filesystem::path& copy);
  /// Leaves unsaved work for the next run to offer, when there is no asking the user. Returns
  /// whether that worked.
  bool setAside();
  void discardUnsaved() { safekeeper_.drop(); }

  /// Goes on to a show's next scene, whose player is at its start. A song plays on.
  void carryOn(OpenedScene opened, Document::Reopen reopen);

  /// Gives the scene a song, once that has been analysed.
  void playSong(const std::filesystem::path& file);
  [[nodiscard]] bool followsSong() const;
  /// What is sounding now, from the song or live.
  struct Heard {
    const SpectrumHistory* tape = nullptr;
    double seconds = 0;
    Meter meter{};
    double tempo = 0;
  };
  [[nodiscard]] Heard heard() const;
  [[nodiscard]] std::int64_t bars() const;
  /// With a song these are edits.
  void setMeter(const Meter& meter);
  void tapTempo();
  void scaleTempo(double factor);

  void toggleRecording();
  /// Puts a take that is under way into the scene.
  void endRecording();
  [[nodiscard]] bool recording() const { return take_.has_value(); }
  /// Makes what the hand has done the scene's own pointer path.
  void keepPerformance();

  /// Brings the controls up to date. A scene and the seek that opens it always go together.
  Controls& instruct();
  /// Takes in a frame's news.
  void report(Status news);
  /// Whether the picture is finished, and that of the controls as they were last instructed.
  [[nodiscard]] bool settled() const {
    return status.resting && status.revision == controls.revision;
  }
  /// For how long frames have been seeking, or waiting for shaders.
  [[nodiscard]] double unsettledSeconds() const { return sinceOnTime_.seconds(); }
  /// Reloads changed files, and keeps the recovery copy fresh.
  void upkeep();

  Controls controls;
  Status status;
  Transport transport;
  Selection selection;
  Solo solo;
  Rig rig;
  bool projecting = false;
  double waitingSeconds = 0;  ///< For the frame under way.
  Settings settings = loadSettings();
  std::vector<std::filesystem::path> recent = recentFiles();
  bool panelHidden = false;
  bool handsOff = false;  ///< The mouse leaves a new take to play, until it clicks or leaves.
  int frameLimit = 0;     ///< Frames a second, or 0 for none.
  Notices notices;
  std::string searchResult;  ///< Of the last search for the most particles.
  std::string fileError;     ///< Why the file on disk cannot be loaded.

 private:
  [[nodiscard]] std::string objectionTo(const Scene& next) const;
  void replaceDocument(Document document);
  void adopt(Document document);
  void beginTake();
  void addSoundTo(Scene& performed);
  void adoptSongOnceReady();
  void keepSongInStep(const Status& news);
  void beginPlay();
  void rememberFile();
  void rememberWorkArea();
  void reloadIfChanged();

  Document document_;
  bool isShow_;
  std::uint64_t opening_ = 0;
  Safekeeper safekeeper_;
  LightKeeper lightKeeper_;
  Scene draft_;
  std::optional<std::uint64_t> draftRevision_;
  std::optional<std::uint64_t> playedRevision_;
  Solo playedSolo_;
  View playedView_;
  Stopwatch sinceOnTime_;
  Stopwatch sinceFileCheck_;
  std::optional<Scene> proportions_;
  std::uint64_t countRevision_ = 0;
  std::optional<Take> take_;
  struct TakenSound {
    std::filesystem::path file;
    double from;  ///< On the ear's tape.
  };
  std::optional<TakenSound> takenSound_;
  /// The last take's song, and the listening that it ended.
  std::pair<std::string, std::optional<SoundUse>> displacedBy_;
  std::uint64_t playedRig_ = 0;
  Tapper tapper_;
  std::future<std::pair<std::filesystem::path, std::shared_ptr<const Song>>> analysis_;
};

}  // namespace spindrift::ui
