// Stands in for ffmpeg.exe: it copies its input to the file that its last argument names.

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <wchar.h>

int wmain(int count, wchar_t** words) {
  FILE* file = _wfopen(words[count - 1] + wcslen(L"file:"), L"wb");
  _setmode(_fileno(stdin), _O_BINARY);
  for (int byte = getchar(); file != NULL && byte != EOF; byte = getchar()) {
    fputc(byte, file);
  }
  return file == NULL || fclose(file) != 0;
}
