// Preloaded into a process, it reports on standard error some calls that the process makes.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

int fsync(int descriptor) {
  fputs("fsync\n", stderr);
  return REAL(fsync)(descriptor);
}

int rename(const char* from, const char* to) {
  fputs("rename\n", stderr);
  return REAL(rename)(from, to);
}

// As on a system that cannot make a file with no name.
int access(const char* path, int mode) {
  if (strcmp(path, "/proc/self/fd") == 0 && REAL(getenv)("WITHOUT_PROC")) return -1;
  return REAL(access)(path, mode);
}

char* getenv(const char* name) {
  if (strcmp(name, "LOWROAD_KERNEL") == 0) {
    int (*holds_lock)(void) = dlsym(RTLD_DEFAULT, "PyGILState_Check");
    if (holds_lock) fputs(holds_lock() ? "locked\n" : "unlocked\n", stderr);
  }
  return REAL(getenv)(name);
}
