// Listening, MIDI and OSC, through a real sound server, port and socket.

#include <RtMidi.h>
#include <lo/lo.h>
#include <unistd.h>

#include "base/system.hpp"
#include "live/control_learner.hpp"
#include "live/live_time_map.hpp"
#include "live/midi_input.hpp"
#include "live/osc_input.hpp"
#include "live/song_player.hpp"
#include "support/music.hpp"

namespace spindrift::test {
namespace {

std::int64_t kicksCapturedBy(const AudioCapture& capture) {
  return capture.history().countOf(SignalKind::bassHit, {}, 0, capture.history().end());
}

bool hearsKicks(const AudioCapture& capture) {
  const std::int64_t before = kicksCapturedBy(capture);
  return eventually([&] { return kicksCapturedBy(capture) >= before + 2; });
}

TEST(Capture, TakesTheSystemAndNeverTheMicrophoneThroughAnUnplugging) {
  const Sandbox box;
  const std::string song = writeSound(box, "a.wav", Groove{180, 4}.samples());
  std::optional<SoundServer> server(box);
  const AudioCapture system(SoundUse::captureSystem);
  const auto sources = [&] {
    return box.run("pactl list short source-outputs | cut -f2; echo; pactl list short sources");
  };
  {
    const AudioCapture microphone(SoundUse::captureMicrophone);
    const auto inRoom = SoundServer::play(song, "room");
    EXPECT_TRUE(hearsKicks(microphone));
    EXPECT_EQ(kicksCapturedBy(system), 0);
  }
  auto playing = SoundServer::play(song, "out");
  EXPECT_TRUE(hearsKicks(system));

  // With its sink gone, the server offers the microphone, which is the third source.
  playing.reset();
  box.run(
      "pactl load-module module-null-sink sink_name=spare norewinds=1; pactl unload-module 0; "
      "pactl set-default-sink spare");
  playing = SoundServer::play(song, "spare");
  EXPECT_TRUE(hearsKicks(system));
  EXPECT_EQ(box.attempt("pactl list short source-outputs | cut -f2 | grep -x 2").status, 1)
      << sources();

  server.reset();
  EXPECT_TRUE(eventually([&] { return !system.error().empty(); }));
  EXPECT_TRUE(
      eventually([&] { return system.history().valueOf({}, {}, system.history().end()) < 0.01; }));
  server.emplace(box);
  playing = SoundServer::play(song, "out");
  EXPECT_TRUE(hearsKicks(system));
  EXPECT_EQ(system.error(), "");
}

TEST(Capture, HearsSoundWithAnInvertedChannel) {
  const Sandbox box;
  const std::string song =
      writeSound(box, "a.wav", Groove{180, 4}.samples(), "-af 'pan=stereo|c0=c0|c1=-1*c0'");
  const SoundServer server(box);
  const AudioCapture capture(SoundUse::captureSystem);
  const auto playing = SoundServer::play(song, "out");
  EXPECT_TRUE(eventually(
      [&] { return amplitudeIn(capture.history().frameAt(capture.history().end()), {}) > 0.1; }));
  EXPECT_TRUE(hearsKicks(capture));
}

TEST(Capture, WaitsOnceForALatePacketAndThenKeepsTimeByTheClock) {
  SilenceFiller gap;
  EXPECT_EQ(gap.silenceAfter(0.125, true), 0);
  EXPECT_EQ(gap.silenceAfter(0.25, true), 0.375);
  EXPECT_EQ(gap.silenceAfter(0.01, true), 0.01);
  EXPECT_EQ(SilenceFiller().silenceAfter(0.01, false), 0.01);
}

TEST(SongPlayback, PlaysFromAnyTimeAndKnowsWhereItIs) {
  const Sandbox box;
  const std::string song =
      writeSound(box, "a.flac", Groove{.seconds = 60, .firstBeat = 40}.samples());
  const SongPlayer withoutServer(song, 0);
  EXPECT_TRUE(eventually([&] { return !withoutServer.error().empty(); }));
  const SoundServer server(box);
  const AudioCapture capture(SoundUse::captureSystem);
  const SongPlayer player(song, 39.5);
  EXPECT_TRUE(hearsKicks(capture));
  EXPECT_GT(player.position(), 40);
  EXPECT_LT(player.position(), 60);
}

double valueNow(const ControllerState& controllers, Signal signal) {
  signal.attack = signal.decay = 0;
  return controllers.valueOf(signal, controllers.now());
}

TEST(Osc, SetsValuesOverLoopbackAndOutlivesAFlood) {
  ControllerState controllers;
  const OscInput input({}, controllers);
  const std::unique_ptr<std::remove_pointer_t<lo_address>, void (*)(lo_address)> to(
      lo_address_new("127.0.0.1", std::to_string(input.port()).c_str()), lo_address_free);
  const auto arrives = [&](float value) {
    return eventually([&] {
      lo_send(to.get(), "/fader", "f", value);
      return valueNow(controllers, {.kind = SignalKind::osc, .address = "/fader"}) ==
             std::min(value, 1.0F);
    });
  };
  EXPECT_TRUE(arrives(0.25));
  EXPECT_TRUE(arrives(7));
  for (int i = 0; i < 20'000; ++i) {
    lo_send(to.get(), fmt::format("/{}", i).c_str(), "i", i);
  }
  EXPECT_TRUE(arrives(0.5));
  EXPECT_LE(controllers.takeEvents().size(), 256);
  EXPECT_THROW(OscInput({.port = input.port()}, controllers), Failure);
  EXPECT_THAT(refusalOf([&] { OscInput({"localhost"}, controllers); }), HasSubstr("in numbers"));
}

TEST(Osc, DropsWhatIsMalformed) {
  using namespace std::string_literals;
  const auto read = [](std::string packet) { return messagesIn(packet); };
  const std::string message = "/a\0\0,i\0\0\0\0\0\3"s;
  const auto bundled = [](const std::string& inner) {
    return "#bundle\0\0\0\0\0\0\0\0\1\0\0\0"s + static_cast<char>(inner.size()) + inner;
  };
  ASSERT_EQ(read(bundled(bundled(message))).size(), 1);
  EXPECT_EQ(read(bundled(message)).at(0).value, 3);
  EXPECT_EQ(read("/go\0,\0\0\0"s).at(0).value, std::nullopt);
  for (std::size_t length = 0; length < bundled(message).size(); ++length) {
    EXPECT_THAT(read(bundled(message).substr(0, length)), testing::IsEmpty()) << length;
  }
  for (const std::string& packet :
       {message.substr(0, 11), "/a\0\0,f\0\0\x7f\xc0\0\0"s, "/a\0\0,s\0\0/etc\0\0\0\0"s,
        "a\0\0\0,\0\0\0"s, "/\xff\0\0,\0\0\0"s, "/abc"s,
        bundled(bundled(bundled(bundled(bundled(message)))))}) {
    EXPECT_THAT(read(packet), testing::IsEmpty()) << packet;
  }
}

constexpr int mostJackPorts = 8;

/// JACK provides MIDI ports on a machine without ALSA's sequencer. It runs while the result lives.
std::shared_ptr<void> startJack(const Sandbox& box) {
  static int servers = 0;
  setenv("JACK_DEFAULT_SERVER", fmt::format("spindrift-{}-{}", getpid(), ++servers).c_str(), 1);
  box.run(fmt::format("ports={}", mostJackPorts) + R"(
jackd -r -p $ports -n $JACK_DEFAULT_SERVER -d dummy >/dev/null 2>&1 & echo $! >jack
timeout 30 sh -c 'until [ -S /dev/shm/jack_${JACK_DEFAULT_SERVER}_$(id -u)_0 ]; do sleep 0.05; done')");
  return {nullptr, [&](void*) { box.run("kill $(cat jack)"); }};
}

TEST(Midi, ArrivesThroughARealPortThatIsPluggedInLater) {
  const Sandbox box;
  const auto jack = startJack(box);
  const bool hasSequencer = std::filesystem::exists("/dev/snd/seq");
  RtMidiOut keyboard(hasSequencer ? RtMidi::LINUX_ALSA : RtMidi::UNIX_JACK, "keyboard");
  ControllerState controllers;
  MidiInput input(controllers);
  keyboard.openVirtualPort();
  const auto arrives = [&](std::vector<unsigned char> message, const Signal& signal, double value) {
    return eventually([&] {
      input.rescan();
      keyboard.sendMessage(&message);
      return valueNow(controllers, signal) == value;
    });
  };
  EXPECT_TRUE(
      arrives({0xb2, 7, 127}, {.kind = SignalKind::midiControl, .number = 7, .channel = 3}, 1));
  EXPECT_EQ(valueNow(controllers, {.kind = SignalKind::midiControl, .number = 7}), 1);
  EXPECT_EQ(valueNow(controllers, {.kind = SignalKind::midiControl, .number = 7, .channel = 1}), 0);
  EXPECT_TRUE(arrives({0x90, 60, 127}, {.kind = SignalKind::midiNote, .number = 60}, 1));
  EXPECT_TRUE(arrives({0x80, 60, 64}, {.kind = SignalKind::midiNote, .number = 60}, 0));
}

// JACK shares its ports, so another program blocks ours by taking all that the server has left.
TEST(Midi, APortThatWouldNotOpenIsTriedAgain) {
  if (std::filesystem::exists("/dev/snd/seq")) {
    GTEST_SKIP() << "the program prefers ALSA, whose ports this test cannot block";
  }
  const Sandbox box;
  const auto jack = startJack(box);
  RtMidiOut keyboard(RtMidi::UNIX_JACK, "keyboard");
  keyboard.openVirtualPort();
  std::deque<RtMidiIn> others;
  EXPECT_THROW(
      while (others.size() < mostJackPorts) {
        others.emplace_back(RtMidi::UNIX_JACK, "other").openVirtualPort();
      },
      RtMidiError);
  ControllerState controllers;
  MidiInput input(controllers);
  EXPECT_THAT(input.ports(), testing::ElementsAre(HasSubstr("in use elsewhere")));
  others.clear();
  const std::vector<unsigned char> message{0xb0, 7, 127};
  EXPECT_TRUE(eventually([&] {
    input.rescan();
    keyboard.sendMessage(&message);
    return valueNow(controllers, {.kind = SignalKind::midiControl, .number = 7}) == 1;
  }));
  EXPECT_THAT(input.ports(), testing::ElementsAre(testing::Not(HasSubstr("in use"))));
}

TEST(Midi, EachPressCountsWithOrWithoutAReleaseButAFaderCountsOnce) {
  const auto pressesIn = [](const std::vector<std::vector<unsigned char>>& messages) {
    ControllerState controllers;
    for (const std::vector<unsigned char>& message : messages) {
      controllers.takeMidi(message);
      std::this_thread::sleep_for(std::chrono::milliseconds(35));
    }
    return std::ranges::count(controllers.takeEvents(), true, &ControlEvent::pressed);
  };
  EXPECT_EQ(pressesIn({{0xb0, 20, 127}, {0xb0, 20, 127}, {0xb0, 20, 127}}), 3);
  EXPECT_EQ(pressesIn({{0x90, 36, 90}, {0x90, 36, 20}}), 2);
  EXPECT_EQ(pressesIn({{0x90, 36, 90}, {0x80, 36, 64}, {0x90, 36, 0}}), 1);
  EXPECT_EQ(pressesIn({{0xb0, 7, 60}, {0xb0, 7, 70}, {0xb0, 7, 127}}), 1);
}

TEST(Midi, LearnTakesTheCoarseHalfOfA14BitController) {
  using Numbers = std::set<std::int64_t>;
  // All that Learn could have taken, whenever it looked during one move of a control.
  const auto learned = [](ControlLearner& learner, const std::vector<int>& numbers, double at) {
    Numbers seen;
    const auto look = [&](const std::vector<ControlEvent>& events, double now) {
      const int before = learner.moves();
      learner.take(events, now);
      if (learner.moves() != before) {
        seen.insert(learner.lastMoved().number);
      }
    };
    for (const int number : numbers) {
      at += 0.001;
      look({{.control = {SignalKind::midiControl, 1, number}, .value = 0.4, .at = at}}, at);
    }
    look({}, at + 1);
    return seen;
  };
  for (const auto& [numbers, right] :
       std::vector<std::pair<std::vector<int>, int>>{{{7, 39}, 7},
                                                     {{39, 7}, 7},
                                                     {{39, 39, 7, 39}, 7},
                                                     {{99, 98, 6, 38}, 6},
                                                     {{39, 39}, 39},
                                                     {{99}, 99}}) {
    ControlLearner learner;
    EXPECT_EQ(learned(learner, numbers, 0), Numbers{right}) << testing::PrintToString(numbers);
  }
  ControlLearner learner;
  learned(learner, {7, 39}, 0);
  EXPECT_EQ(learned(learner, {39}, 10), Numbers{7});
  learned(learner, {8}, 20);
  EXPECT_EQ(learned(learner, {40}, 30), Numbers{40});
}

TEST(LiveTime, KeepsTheValueOfATickUntilThatTickIsPlayedAgain) {
  const auto controllers = std::make_shared<ControllerState>();
  LiveTimeMap timeMap(nullptr, controllers);
  const Signal knob{.kind = SignalKind::midiControl, .attack = 0, .decay = 0};
  const auto turn = [&](unsigned char value, double seconds) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    controllers->takeMidi({0xb0, 1, value});
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    timeMap.latch(seconds);
  };
  turn(127, 1);
  turn(0, 2);
  EXPECT_EQ(timeMap.valueOf(knob, {}, 0), 0);
  EXPECT_EQ(timeMap.valueOf(knob, {}, 1), 1);
  EXPECT_EQ(timeMap.valueOf(knob, {}, 2), 0);
  const std::uint64_t revision = timeMap.revisionAt(1);
  turn(0, 1);
  EXPECT_EQ(timeMap.valueOf(knob, {}, 1), 0);
  EXPECT_NE(timeMap.revisionAt(1), revision);
}

}  // namespace
}  // namespace spindrift::test
