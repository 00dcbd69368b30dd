#include "support/music.hpp"

#include <numbers>
#include <random>
#include <thread>

#include "base/stopwatch.hpp"

namespace spindrift::test {

namespace {

std::vector<double> beatsOf(const Groove& groove, double share) {
  std::vector<double> times;
  for (int beat = 0; groove.firstBeat + (beat + share) * 60 / groove.tempo < groove.seconds - 0.05;
       ++beat) {
    times.push_back(groove.firstBeat + (beat + share) * 60 / groove.tempo);
  }
  return times;
}

double sine(double turns) { return std::sin(2 * std::numbers::pi * turns); }

}  // namespace

std::vector<double> Groove::kicks() const { return beatsOf(*this, 0); }

std::vector<double> Groove::hats() const { return beatsOf(*this, 0.5); }

std::vector<float> Groove::samples() const {
  std::vector<float> mix(std::lround(seconds * musicRate));
  const auto add = [&](double start, double length, const std::function<double(double)>& wave) {
    const std::size_t first = std::lround(start * musicRate);
    for (std::size_t i = first; i < mix.size() && i - first < length * musicRate; ++i) {
      mix[i] += static_cast<float>(gain * wave(static_cast<double>(i - first) / musicRate));
    }
  };
  add(firstBeat, seconds, [](double t) { return 0.02 * (sine(440 * t) + sine(660 * t)); });
  for (const double time : kicks()) {
    add(time, 0.35, [](double t) {
      return 0.7 * std::exp(-t * 22) * sine(55 * t + 3 * (1 - std::exp(-t * 40)));
    });
  }
  std::minstd_rand random;
  std::array<double, 3> noise{};
  for (const double time : hats()) {
    add(time, 0.12, [&](double t) {
      noise = {noise[1], noise[2], static_cast<double>(random() % 2001) / 1000 - 1};
      return 0.06 * std::exp(-t * 60) * (noise[0] - 2 * noise[1] + noise[2]);
    });
  }
  return mix;
}

std::string writeSound(const Sandbox& box, const std::string& name,
                       const std::vector<float>& samples, const std::string& options) {
  box.write("samples.raw",
            {reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(float)});
  box.run(
      fmt::format("ffmpeg -v error -y -f f32le -ar {} -i samples.raw {} 'file:{}'; rm samples.raw",
                  musicRate, options, name));
  return (box / name).string();
}

double agreement(std::vector<double> found, std::vector<double> truth, double within, double from) {
  for (std::vector<double>* times : {&found, &truth}) {
    std::erase_if(*times, [from](double time) { return time < from; });
    std::sort(times->begin(), times->end());
  }
  double matches = 0;
  for (std::size_t i = 0, j = 0; i < found.size() && j < truth.size();) {
    if (std::abs(found[i] - truth[j]) <= within) {
      ++matches;
      ++i;
      ++j;
    } else {
      ++(found[i] < truth[j] ? i : j);
    }
  }
  return 2 * matches / static_cast<double>(found.size() + truth.size());
}

bool eventually(const std::function<bool()>& done) {
  for (const Stopwatch watch; watch.seconds() < 60;
       std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    if (done()) {
      return true;
    }
  }
  return false;
}

SoundServer::SoundServer(const Sandbox& box) {
  const std::string home = (box / "pulse").string();
  std::filesystem::create_directories(home);
  std::filesystem::remove(home + "/socket");
  setenv("PULSE_SERVER", ("unix:" + home + "/socket").c_str(), 1);
  box.write(
      "pulse/setup.pa",
      fmt::format("load-module module-null-sink sink_name=out norewinds=1\n"
                  "load-module module-null-sink sink_name=room norewinds=1\n"
                  "load-module module-remap-source master=room.monitor source_name=mic\n"
                  "set-default-sink out\nset-default-source mic\n"
                  "load-module module-native-protocol-unix auth-anonymous=1 socket={}/socket\n",
                  home));
  server_.emplace(std::vector<std::string>{
      "env", "HOME=" + home, "XDG_RUNTIME_DIR=" + home, "XDG_CONFIG_HOME=" + home,
      "DBUS_SESSION_BUS_ADDRESS=unix:path=" + home + "/none", "pulseaudio", "-n",
      "--use-pid-file=no", "--disable-shm", "--exit-idle-time=120", "-F", home + "/setup.pa"});
  if (!eventually([&] { return std::filesystem::exists(home + "/socket"); })) {
    throw Failure("pulseaudio did not start");
  }
}

std::unique_ptr<Process> SoundServer::play(const std::string& file, const std::string& sink) {
  return std::make_unique<Process>(std::vector<std::string>{
      "sh", "-c", R"(while paplay --latency-msec=100 -d "$1" "$0"; do :; done)", file, sink});
}

}  // namespace spindrift::test
