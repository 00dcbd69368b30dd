#include <fcntl.h>
#include <io.h>

#include <csignal>
#include <cstdio>

#include "app/console.hpp"
#include "base/win32.hpp"

// Laptop drivers look for these symbols, and then run the program on the discrete GPU.
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}

namespace spindrift {

namespace {

bool startedByClick = false;

}  // namespace

/// A double click opens a console for this program alone, which is closed here.
void prepareConsole() {
  DWORD user = 0;
  startedByClick = GetConsoleProcessList(&user, 1) == 1 &&
                   GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_CHAR &&
                   GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_CHAR && __argc <= 2 &&
                   (__argc == 1 || GetFileAttributesA(__argv[1]) != INVALID_FILE_ATTRIBUTES);
  if (startedByClick) {
    FreeConsole();
  }
  // Binary mode keeps raw frames intact, and gives text the same line endings as on Linux.
  _setmode(_fileno(stdout), _O_BINARY);
  static const UINT codePage = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(codePage); });
}

void printFatal(std::string_view message) {
  printMessage(message);
  if (startedByClick) {
    MessageBoxW(nullptr, win32::wide(std::string(message)).c_str(), L"Spindrift", MB_ICONERROR);
  }
}

bool showsProgressInPlace() {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != FALSE &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

void handleInterrupts(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGBREAK}) {
    std::signal(signal, handler);
  }
}

void ignoreWriteSignals() {}

void keepFreedMemory() {}

}  // namespace spindrift
