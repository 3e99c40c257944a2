// The kinds of export that the window offers: their options, and how each starts.
#pragma once

#include "io/task.h"
#include "params/settings.h"
#include "ui/widgets.h"

namespace spindrift::ui {

class Controls;

// All but `is_offered` may count on that being true. The settings are of `schema`.
struct ExportForm {
  const char* name;
  const Schema& schema;
  bool (*is_offered)(const Controls& controls);
  Label (*summary)(const Settings& options, const Controls& controls);
  // What the file's name should end in.
  std::string_view (*ending)(const Settings& options);
  // Only with the scene at rest.
  std::unique_ptr<ExportTask> (*start)(const Settings& options, const Path& path,
                                       const Controls& controls);
};

// The last is always offered.
std::span<const ExportForm> export_forms();

}  // namespace spindrift::ui
