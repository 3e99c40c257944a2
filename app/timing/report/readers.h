// The formats of capture. Each says whether the table's header is its own, and reads the rows.
#pragma once

#include "core/table.h"
#include "timing/report/capture.h"

namespace spindrift {

// Adds to a capture, within its limits.
class CaptureBuilder {
 public:
  CaptureBuilder(Table& rows, Capture& built) : table(rows), capture(built) {}

  Series& add_series(std::string name);
  void add_frame(Series& series, double ms);
  void add_displayed(Series& series, double ms);

  Table& table;
  Capture& capture;

 private:
  void count(std::size_t& frames) const;

  std::size_t frames_ = 0, displayed_ = 0;
};

bool is_recording(const Table& table);
void read_recording(CaptureBuilder& into);

// The one that is not a table.
Capture read_bench(const Path& path);

bool is_presentmon(const Table& table);
void read_presentmon(CaptureBuilder& into);

bool is_mangohud(const Table& table);
void read_mangohud(CaptureBuilder& into);

}  // namespace spindrift
