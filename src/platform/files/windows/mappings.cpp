#include "platform/files/mappings.hpp"

#include <bit>

#include "platform/files/windows/calls.hpp"

namespace lowroad {
namespace {

bool (*page_opener)(const void*) = nullptr;
void* fault_handler = nullptr;

LONG WINAPI on_fault(EXCEPTION_POINTERS* fault) {
  const EXCEPTION_RECORD& record = *fault->ExceptionRecord;
  const bool is_mended = record.ExceptionCode == EXCEPTION_ACCESS_VIOLATION &&
                         page_opener(std::bit_cast<void*>(record.ExceptionInformation[1]));
  return is_mended ? EXCEPTION_CONTINUE_EXECUTION : EXCEPTION_CONTINUE_SEARCH;
}

void* map_view(int file, std::size_t bytes, Access access, void* place) {
  const bool writes = access == Access::write;
  const HANDLE section = CreateFileMappingW(handle_of(file), nullptr,
                                            writes ? PAGE_READWRITE : PAGE_READONLY, 0, 0, nullptr);
  if (!succeeded(section != nullptr)) return nullptr;
  // Windows cannot map over memory in one step. If another thread takes the place, this fails.
  if (place != nullptr) VirtualFree(place, 0, MEM_RELEASE);
  void* const view =
      MapViewOfFileEx(section, writes ? FILE_MAP_WRITE : FILE_MAP_READ, 0, 0, bytes, place);
  succeeded(view != nullptr);
  CloseHandle(section);
  return view;
}

bool protect(void* memory, std::size_t bytes, DWORD protection) {
  DWORD before = 0;
  return succeeded(VirtualProtect(memory, bytes, protection, &before));
}

}  // namespace

void* map_to_read(int file, std::size_t bytes, bool /*at_once*/) {
  return map_view(file, bytes, Access::read, nullptr);
}

bool map_over(void* memory, std::size_t bytes, int file) {
  return map_view(file, bytes, Access::write, memory) != nullptr && close_pages(memory, bytes);
}

bool open_pages(void* memory, std::size_t bytes, Access access) {
  return protect(memory, bytes, access == Access::write ? PAGE_READWRITE : PAGE_READONLY);
}

bool close_pages(void* memory, std::size_t bytes) {
  // On pages that are not locked, this takes them out of the working set.
  VirtualUnlock(memory, bytes);
  return protect(memory, bytes, PAGE_NOACCESS);
}

void catch_faults(bool (*open)(const void* address)) {
  if (open == nullptr) {
    RemoveVectoredExceptionHandler(fault_handler);
    return;
  }
  page_opener = open;
  fault_handler = AddVectoredExceptionHandler(1, on_fault);
}

}  // namespace lowroad
