#include "platform/files/process.hpp"

#include <fcntl.h>
#include <io.h>

#include <cstdlib>
#include <mutex>

#include "platform/files/descriptors.hpp"
#include "platform/files/draft.hpp"
#include "platform/files/paths.hpp"
#include "platform/files/windows/calls.hpp"

// It needs windows.h first.
#include <shellapi.h>

namespace lowroad {
namespace {

// Ctrl-C comes on a thread of its own, which takes this and never gives it back.
std::recursive_mutex& steps_mutex() {
  static std::recursive_mutex& only = *new std::recursive_mutex;
  return only;
}

BOOL WINAPI stop(DWORD /*event*/) {
  steps_mutex().lock();
  remove_drafts();
  // This status tells a shell that Ctrl-C ended the program. The other threads get no further.
  TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
  return TRUE;
}

LONG WINAPI lose_mapped_file(EXCEPTION_POINTERS* fault) {
  if (fault->ExceptionRecord->ExceptionCode != EXCEPTION_IN_PAGE_ERROR)
    return EXCEPTION_CONTINUE_SEARCH;
  remove_drafts();
  write_once(standard_error, lost_page_message);
  std::_Exit(2);
}

}  // namespace

std::vector<std::string> start_program(int /*count*/, const char* const* /*words*/) {
  SetConsoleCtrlHandler(stop, TRUE);
  AddVectoredExceptionHandler(0, lose_mapped_file);
  for (const int stream : {standard_input, standard_output, standard_error})
    _setmode(stream, _O_BINARY);
  // Those given to `main` have been through the machine's code page.
  int count = 0;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  words.reserve(count);
  for (int at = 0; at < count; ++at) words.push_back(to_utf8(wide[at]));
  LocalFree(wide);
  return words;
}

std::vector<std::string> files_named(const std::string& word) {
  const bool has_stars = word.find_first_of("*?") != std::string::npos;
  std::vector<std::string> files = has_stars ? matching("", word) : std::vector<std::string>();
  return files.empty() ? std::vector{word} : files;
}

std::string variable(const char* name) {
  const wchar_t* const value = _wgetenv(to_utf16(name).c_str());
  return value != nullptr ? to_utf8(value) : "";
}

int process_number() { return static_cast<int>(GetCurrentProcessId()); }

void forbid_sockets() {}

SignalsHeld::SignalsHeld() { steps_mutex().lock(); }

SignalsHeld::~SignalsHeld() { steps_mutex().unlock(); }

}  // namespace lowroad
