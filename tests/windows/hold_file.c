// Holds out.txt open as a spreadsheet does, letting others only read it, until its input ends.

#include <stdio.h>
#include <windows.h>

int main(void) {
  CreateFileA("out.txt", GENERIC_WRITE, FILE_SHARE_READ, NULL, CREATE_ALWAYS, 0, NULL);
  puts("held");
  fflush(stdout);
  return getchar();
}
