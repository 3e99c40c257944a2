#include "core/win32.h"

namespace spindrift::capi {
namespace {

// Drivers' threads and oneTBB's outlast a FreeLibrary, so the library must too.
[[gnu::constructor]] void pin_module() {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     reinterpret_cast<LPCWSTR>(&pin_module), &module);
}

}  // namespace
}  // namespace spindrift::capi
