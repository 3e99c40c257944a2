// Reads a NumPy file of floats or doubles in two dimensions.
#pragma once

#include "core/binary_file.h"

namespace spindrift {

class NpyMatrix : public BinaryFile {
 public:
  // `wanted` is the shape that a message asks for.
  NpyMatrix(const Path& path, std::string_view wanted);

  [[nodiscard]] std::uint64_t rows() const { return rows_; }
  [[nodiscard]] std::uint64_t columns() const { return columns_; }
  [[noreturn]] void refuse_shape() const;
  // Call it once the shape is known to be small enough.
  void require_whole() const;

  // Calls `take(row, column, value)` for each element, in the file's order.
  template <class Take>
  void read(const Take& take) {
    for (std::size_t i = 0; i < rows_ * columns_; ++i) {
      take(by_column_ ? i % rows_ : i / columns_, by_column_ ? i / rows_ : i % columns_,
           doubles_ ? next<double>() : next<float>());
    }
  }

 private:
  std::string shape_, wanted_;
  std::uint64_t rows_ = 0, columns_ = 0;
  bool doubles_ = false, by_column_ = false;
};

}  // namespace spindrift
